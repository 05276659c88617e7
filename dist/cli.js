#!/usr/bin/env node
var n=require("./cli/chunk-BRBZS7BQ.js");
