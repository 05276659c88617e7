import { MemoryQueue } from '../../src/app/memory-queue.js';
import { queueContract } from '../support/queue-contract.js';

queueContract((work, workers) => new MemoryQueue(work, workers));
