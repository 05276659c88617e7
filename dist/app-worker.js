var i=require("./app-worker/chunk-LNFHYVOY.js");
