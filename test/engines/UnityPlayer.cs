// Plays through the C# client. It prints what happens as JSON lines, and reads each game's winning line.
using System;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using Fairdeal;

static class UnityPlayer
{
    static int retries;

    static void Main(string[] args)
    {
        // Where 1.5 is written 1,5.
        CultureInfo.DefaultThreadCurrentCulture = new CultureInfo("de-DE");
        Console.OutputEncoding = new UTF8Encoding(false);
        Run(args[0], args.Skip(1).ToArray()).GetAwaiter().GetResult();
    }

    static async Task<FairdealClient> Launch(string url, string token)
    {
        var client = new FairdealClient(url);
        client.Retrying += _ => retries++;
        await client.SignIn(token, "名無し");
        return client;
    }

    static async Task Run(string url, string[] games)
    {
        Console.WriteLine(Json.Parse(Console.ReadLine()));
        var client = await Launch(url, "");
        foreach (var game in games)
        {
            var session = await client.Play(game, "ranked");
            Console.WriteLine(Json.Object("id", session.Id, "info", session.Info));
            var line = Json.Parse(Console.ReadLine()).ToArray();
            var refusal = await session.Undo();
            var left = session;
            for (var played = 0; played < line.Length; played++)
            {
                if (played == line.Length / 2)
                {
                    client = await Launch(url, client.Token);
                    session = await client.Resume((await client.OpenSessions())[0]["id"].Text);
                }
                if (session.LegalActions.Count == 0 || session.TimeLeft <= TimeSpan.Zero) throw new Exception("It has ended.");
                var code = await session.Act(line[played]);
                if (code != null) throw new Exception(line[played] + " was refused: " + code);
            }
            string lost = null;
            try { await left.Refresh(); }
            catch (FairdealException error) { lost = error.Code; }
            var board = await client.Leaderboard(game, aroundMe: true);
            Console.WriteLine(Json.Object("refusal", refusal, "lost", lost, "state", session.State, "board", board, "retries", retries));
        }
    }
}
