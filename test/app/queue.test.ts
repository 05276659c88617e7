import { MemoryQueue } from '../../src/app/queue.js';
import { queueContract } from '../support/queue-contract.js';

queueContract((work, workers) => new MemoryQueue(work, workers));
