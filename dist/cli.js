#!/usr/bin/env node
var n=require("./cli/chunk-ZOL7TLBO.js");
