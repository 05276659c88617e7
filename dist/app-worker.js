var i=require("./app-worker/chunk-ECVZU2UF.js");
