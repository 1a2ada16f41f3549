import { z } from 'zod';

export const lintSettings = z.strictObject({}).prefault({});
