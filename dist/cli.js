#!/usr/bin/env node
var n=require("./cli/chunk-QWJU74Q5.js");
