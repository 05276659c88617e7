#!/usr/bin/env node
var n=require("./cli/chunk-PXYMWHYY.js");
