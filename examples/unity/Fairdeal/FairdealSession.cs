using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace Fairdeal
{
    /// <summary>One attempt at one deal, as the server last told it. It holds no rules.</summary>
    public sealed class FairdealSession
    {
        /// <summary>With "game", "preset", "mode", "par" and "commitment", among others.</summary>
        public readonly Json Info;
        /// <summary>The server's whole latest answer.</summary>
        public Json State { get; private set; }

        readonly FairdealClient client;
        readonly string holder;
        readonly SemaphoreSlim turn = new SemaphoreSlim(1);
        readonly Stopwatch sinceState = Stopwatch.StartNew();

        internal FairdealSession(FairdealClient client, Json admission)
        {
            this.client = client;
            holder = admission["holder"].Text;
            Info = admission["session"];
            State = admission["state"];
        }

        public string Id => Info["id"].Text;
        /// <summary>What to draw. A piece that is still hidden is null.</summary>
        public Json View => State["view"];
        /// <summary>The game's own actions that the rules accept now. Pass one to Act as it is.</summary>
        public Json LegalActions => State["legalActions"];
        public bool CanUndo => State["canUndo"].Bool;
        /// <summary>What to animate: a list of events for each action of the latest Act.</summary>
        public Json Events => State["events"];
        public int Score => State["score"].Int;
        public bool Finished => !Result.IsNull;
        /// <summary>Once it has finished: "outcome", "reason", "score", "status" and "receipt", among others.</summary>
        public Json Result => State["result"];

        /// <summary>Null where there is no limit. When it reaches zero, Refresh gets the result.</summary>
        public TimeSpan? TimeLeft
        {
            get
            {
                if (State["deadline"].IsNull) return null;
                var leftMs = State["deadline"].Number - State["now"].Number - sinceState.ElapsedMilliseconds;
                return TimeSpan.FromMilliseconds(Math.Max(0, leftMs));
            }
        }

        /// <summary>
        /// Gives null once the actions are stored, or the code of the first that was refused, such as "move.tube_full".
        /// Calls take turns. After a FairdealException the actions may have been stored or not: Refresh tells.
        /// </summary>
        public async Task<string> Act(params Json[] actions)
        {
            await turn.WaitAsync();
            try
            {
                // The number makes a batch safe to repeat: the server skips what it has applied.
                var batch = Json.Object("seq", State["seq"].Int + 1, "actions", actions, "holder", holder);
                State = await client.Request("POST", "/v1/sessions/" + Id + "/actions", batch);
                sinceState.Restart();
                return State["refused"]["code"].Text;
            }
            finally
            {
                turn.Release();
            }
        }

        public Task<string> Undo() => Act(Json.Object("type", "undo"));
        public Task<string> Resign() => Act(Json.Object("type", "resign"));
        /// <summary>Reads the session again, as when the app comes back to the front.</summary>
        public Task Refresh() => Act();
    }
}
