var i=require("./index/chunk-6KAZ4ALD.js");
