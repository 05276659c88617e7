#!/usr/bin/env node
var n=require("./cli/chunk-NVKH44CM.js");
