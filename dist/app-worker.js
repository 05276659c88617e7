var i=require("./app-worker/chunk-MZHAIBVM.js");
