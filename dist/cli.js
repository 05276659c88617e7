#!/usr/bin/env node
var n=require("./cli/chunk-G5MXO4Y5.js");
