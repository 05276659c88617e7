var i=require("./app-worker/chunk-5ZLAPUOJ.js");
