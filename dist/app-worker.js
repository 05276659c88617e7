var i=require("./app-worker/chunk-K2LHKSBP.js");
