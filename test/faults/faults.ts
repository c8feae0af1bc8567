import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "../../shared/contract/random.ts";
import type { Cluster, Deployment } from "../cluster/cluster.ts";
import { until } from "../harness/wait.ts";

/** Each breaks something for a while, and has mended it by the time that it resolves. */
export type Faults = Record<string, (random: Random) => Promise<unknown>>;

const MAX_STARTS = 10;

/** From well under the time after which a node is given up, to past the time after which it gives itself up. */
function awhile(random: Random) {
  return sleep(200 + random.int(6000));
}

export function nodeFaults(deployment: Deployment): Faults {
  async function restart(signal: NodeJS.Signals, random: Random) {
    const index = random.int(deployment.nodes.length);
    const { child, kill, log } = deployment.nodes[index];
    if (child.exitCode !== null) throw new Error(`A node ended by itself: ${log().slice(-2000)}`);
    await kill(signal);
    // As a supervisor would, since a node refuses to start while a store is away.
    for (let tries = 1; ; tries++) {
      try {
        return await deployment.startNode(index);
      } catch (error) {
        if (tries === MAX_STARTS) throw error;
      }
    }
  }
  return {
    "node killed": (random) => restart("SIGKILL", random),
    "node redeployed": (random) => restart("SIGTERM", random),
    async "node frozen"(random) {
      const { child } = deployment.nodes[random.int(deployment.nodes.length)];
      child.kill("SIGSTOP");
      await awhile(random);
      child.kill("SIGCONT");
    },
  };
}

export function storeFaults({ postgres, redis }: Cluster): Faults {
  const bounce = (daemon, signal?: NodeJS.Signals) => async (random: Random) => {
    await daemon.stop(signal);
    await sleep(random.int(3000));
    await daemon.start();
  };
  return {
    "Postgres crashed": bounce(postgres),
    "Postgres restarted": bounce(postgres, "SIGINT"),
    "Redis killed": bounce(redis),
    async "Redis frozen"(random) {
      redis.signal("SIGSTOP");
      await awhile(random);
      redis.signal("SIGCONT");
    },
  };
}

/** `folder` is on a small file system of the test's own, which this fills until the server has noticed. */
export function fullDisk(deployment: Deployment, folder: string): Faults {
  const refusals = () => deployment.log().split("disk is full").length;
  return {
    async "disk full"(random) {
      const filler = join(folder, "filler");
      const before = refusals();
      try {
        await until(() => {
          const { bavail, bsize } = statfsSync(folder);
          try {
            writeFileSync(filler, Buffer.alloc(bavail * bsize), { flag: "a" });
          } catch (error) {
            if (error.code !== "ENOSPC") throw error;
          }
          return refusals() > before;
        }, 120_000);
        await awhile(random);
      } finally {
        rmSync(filler, { force: true });
      }
    },
  };
}
