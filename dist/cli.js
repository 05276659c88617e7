#!/usr/bin/env node
var n=require("./cli/chunk-CSBIH44G.js");
