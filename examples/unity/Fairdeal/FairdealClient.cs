using System;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Fairdeal
{
    /// <summary>A refusal by the server, or "network.unreachable".</summary>
    public sealed class FairdealException : Exception
    {
        public readonly string Code;
        /// <summary>The HTTP status, or 0 if no server answered.</summary>
        public readonly int Status;
        /// <summary>The server's whole error. With "session.already_open" it has the "sessionId" to resume.</summary>
        public readonly Json Error;

        internal FairdealException(int status, Json error, Exception cause = null) : base(error["message"].Text, cause)
        {
            Code = error["code"].Text;
            Status = status;
            Error = error;
        }

        /// <summary>Whether the same request may succeed later.</summary>
        public bool Retryable => Status == 0 || Status == 429 || Status == 503;
    }

    /// <summary>
    /// Plays on a Fairdeal server over plain HTTP. Each request is sent again until it is answered, and takes effect once.
    /// What follows an await runs where the call was made, so in Unity on the main thread.
    /// </summary>
    public sealed class FairdealClient : IDisposable
    {
        /// <summary>How long a request is tried for while the server is out of reach.</summary>
        public TimeSpan Patience = TimeSpan.FromMinutes(1);
        /// <summary>Raised before each new try, for showing that the game is reconnecting.</summary>
        public event Action<FairdealException> Retrying;

        /// <summary>Store it, and pass it to SignIn at the next launch: it is a guest's whole account.</summary>
        public string Token { get; private set; }
        /// <summary>With "id" and "name".</summary>
        public Json Player { get; private set; }

        const int FirstDelayMs = 100;
        const int LongestDelayMs = 1000;
        const int TimeoutMs = 10000;
        // Past the 20 s for which the server may hold a poll.
        const int PollTimeoutMs = 25000;

        readonly string url;
        readonly HttpClient http = new HttpClient();
        readonly CancellationTokenSource lifetime = new CancellationTokenSource();
        readonly Random jitter = new Random();

        public FairdealClient(string url)
        {
            this.url = url.Trim().TrimEnd('/');
            http.DefaultRequestHeaders.ExpectContinue = false;
        }

        /// <summary>With an earlier Token or a JWT of the studio's own. Without one, a guest account is made.</summary>
        public async Task SignIn(string token = null, string name = null)
        {
            // PlayerPrefs gives an empty text for a key that it does not have.
            Token = string.IsNullOrEmpty(token) ? null : token;
            if (Token != null)
            {
                Player = await Request("GET", "/v1/me");
                return;
            }
            var guest = await Request("POST", "/v1/auth/guest", Json.Object("name", name));
            Token = guest["token"].Text;
            Player = guest["player"];
        }

        /// <summary>The mode is "practice", "ranked", "daily" or "async-duel".</summary>
        public Task<FairdealSession> Play(string game, string mode = "practice", string preset = null) =>
            Play(Json.Object("game", game, "mode", mode, "preset", preset));

        /// <summary>With any of the fields that POST /v1/sessions takes, such as a level or a tournament.</summary>
        public async Task<FairdealSession> Play(Json start)
        {
            // The holder makes a start safe to repeat.
            var body = start.With("holder", RandomName()).With("transport", "http");
            return new FairdealSession(this, await Request("POST", "/v1/sessions", body));
        }

        /// <summary>Goes on with a session, from any device, even after it has finished.</summary>
        public async Task<FairdealSession> Resume(string sessionId)
        {
            var body = Json.Object("holder", RandomName(), "transport", "http");
            var path = "/v1/sessions/" + Uri.EscapeDataString(sessionId) + "/resume";
            return new FairdealSession(this, await Request("POST", path, body));
        }

        /// <summary>What there is to resume, newest first. Each has "id", "game" and "mode".</summary>
        public async Task<Json> OpenSessions() => (await Request("GET", "/v1/me/open-sessions"))["sessions"];

        /// <summary>Entries with "rank", "name" and "score": the top, or those around this player.</summary>
        public async Task<Json> Leaderboard(string game, string period = "all-time", string preset = null, bool aroundMe = false)
        {
            var path = "/v1/leaderboards/" + Uri.EscapeDataString(game) + "?period=" + Uri.EscapeDataString(period);
            if (preset != null) path += "&preset=" + Uri.EscapeDataString(preset);
            if (aroundMe) path += "&around=" + Player["id"].Text;
            return (await Request("GET", path))["entries"];
        }

        /// <summary>Any route of the server's OpenAPI document.</summary>
        public async Task<Json> Request(string method, string path, Json body = null)
        {
            var idempotencyKey = RandomName();
            var waited = Stopwatch.StartNew();
            for (var delayMs = FirstDelayMs; ; delayMs = Math.Min(2 * delayMs, LongestDelayMs))
            {
                int pauseMs;
                try
                {
                    return await Send(method, path, body, idempotencyKey);
                }
                catch (FairdealException error)
                {
                    var retryAfterMs = error.Error["retryAfterMs"];
                    // Jitter, so that a crowd that was cut off together does not come back together.
                    pauseMs = (retryAfterMs.IsNull ? 0 : retryAfterMs.Int) + jitter.Next(delayMs / 2, delayMs);
                    if (!error.Retryable || waited.ElapsedMilliseconds + pauseMs > Patience.TotalMilliseconds) throw;
                    Retrying?.Invoke(error);
                }
                await Task.Delay(pauseMs, lifetime.Token);
            }
        }

        /// <summary>Cancels every waiting call. It resigns nothing.</summary>
        public void Dispose()
        {
            lifetime.Cancel();
            http.Dispose();
        }

        async Task<Json> Send(string method, string path, Json body, string idempotencyKey)
        {
            int status;
            Json reply;
            using (var request = new HttpRequestMessage(new HttpMethod(method), url + path))
            using (var timeout = CancellationTokenSource.CreateLinkedTokenSource(lifetime.Token))
            {
                if (Token != null) request.Headers.Add("Authorization", "Bearer " + Token);
                request.Headers.Add("Idempotency-Key", idempotencyKey);
                if (body != null) request.Content = new StringContent(body.ToString(), Encoding.UTF8, "application/json");
                timeout.CancelAfter(path.EndsWith("/poll", StringComparison.Ordinal) ? PollTimeoutMs : TimeoutMs);
                try
                {
                    using (var response = await http.SendAsync(request, timeout.Token))
                    {
                        status = (int)response.StatusCode;
                        // A proxy's own error page is not JSON, and means that the server is out of reach.
                        reply = Json.Parse(await response.Content.ReadAsStringAsync());
                    }
                }
                catch (Exception cause) when (
                    cause is HttpRequestException || cause is WebException || cause is IOException ||
                    cause is OperationCanceledException || cause is ObjectDisposedException || cause is FormatException)
                {
                    lifetime.Token.ThrowIfCancellationRequested();
                    throw Unreachable(cause);
                }
            }
            if (status == 200) return reply;
            throw reply["error"]["code"].IsNull ? Unreachable(null) : new FairdealException(status, reply["error"]);
        }

        FairdealException Unreachable(Exception cause) => new FairdealException(
            0, Json.Object("code", "network.unreachable", "message", "No Fairdeal server answered at " + url + "."), cause);

        // Unguessable, since whoever has a new guest's request key can read that guest's token.
        static string RandomName()
        {
            var bytes = new byte[16];
            using (var random = RandomNumberGenerator.Create()) random.GetBytes(bytes);
            return BitConverter.ToString(bytes).Replace("-", "");
        }
    }
}
