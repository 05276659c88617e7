#!/usr/bin/env node
var n=require("./cli/chunk-HJMMTPAQ.js");
