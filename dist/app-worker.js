var i=require("./app-worker/chunk-4STN5HXB.js");
