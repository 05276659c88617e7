#!/usr/bin/env node
var n=require("./cli/chunk-S35HC5A3.js");
