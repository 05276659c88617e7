#!/usr/bin/env node
var n=require("./cli/chunk-6PCX3TIA.js");
