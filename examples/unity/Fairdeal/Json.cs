using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Fairdeal
{
    /// <summary>
    /// A JSON value. Unity's JsonUtility reads neither nested lists nor nulls, and a view has both.
    /// A member that is missing reads as null.
    /// </summary>
    public sealed class Json : IEnumerable<Json>
    {
        static readonly Json Null = new Json(null);
        static readonly Regex Token = new Regex(
            @"\G\s*(""(?>[^""\\]+|\\.)*""|-?\d[\d.eE+-]*|true|false|null|[\[\]{}:,])");

        // Null, a bool, a double, a string, a List<Json> or a Dictionary<string, Json>.
        readonly object value;

        Json(object value) { this.value = value; }

        /// <summary>From names and values in turn, as in Json.Object("type", "draw"). Nulls are left out.</summary>
        public static Json Object(params object[] namesAndValues)
        {
            var members = new Dictionary<string, Json>();
            for (var i = 0; i < namesAndValues.Length; i += 2)
                if (namesAndValues[i + 1] != null) members[(string)namesAndValues[i]] = From(namesAndValues[i + 1]);
            return new Json(members);
        }

        /// <summary>A copy of an object, with one more member.</summary>
        public Json With(string name, object member) =>
            new Json(new Dictionary<string, Json>((Dictionary<string, Json>)value) { [name] = From(member) });

        static Json From(object value)
        {
            if (value is Json) return (Json)value;
            if (value == null || value is string || value is bool) return new Json(value);
            if (value is IEnumerable) return new Json(((IEnumerable)value).Cast<object>().Select(From).ToList());
            return new Json(Convert.ToDouble(value));
        }

        public Json this[string name]
        {
            get
            {
                Json member;
                var members = value as Dictionary<string, Json>;
                return members != null && members.TryGetValue(name, out member) ? member : Null;
            }
        }

        public Json this[int index] => Items[index];
        public int Count => Items.Count;
        public bool IsNull => value == null;
        public string Text => (string)value;
        public bool Bool => (bool)value;
        public double Number => (double)value;
        public int Int => (int)Number;
        public long Long => (long)Number;

        List<Json> Items => (List<Json>)value ?? new List<Json>();
        public IEnumerator<Json> GetEnumerator() => Items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public override string ToString()
        {
            if (value == null) return "null";
            if (value is bool) return Bool ? "true" : "false";
            if (value is double) return Number.ToString("R", CultureInfo.InvariantCulture);
            if (value is string) return Quote(Text);
            if (value is List<Json>) return "[" + string.Join(",", Items) + "]";
            var members = (Dictionary<string, Json>)value;
            return "{" + string.Join(",", members.Select(member => Quote(member.Key) + ":" + member.Value)) + "}";
        }

        static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var c in text)
                if (c < ' ' || c == '"' || c == '\\') quoted.Append("\\u").Append(((int)c).ToString("x4"));
                else quoted.Append(c);
            return quoted.Append('"').ToString();
        }

        /// <exception cref="FormatException">The text is not JSON.</exception>
        public static Json Parse(string text)
        {
            var tokens = new Queue<string>();
            var end = 0;
            for (var match = Token.Match(text); match.Success; match = match.NextMatch())
            {
                tokens.Enqueue(match.Groups[1].Value);
                end += match.Length;
            }
            var parsed = Read(tokens);
            if (tokens.Count > 0 || text.Substring(end).Trim() != "") throw new FormatException("Text follows the JSON.");
            return parsed;
        }

        static Json Read(Queue<string> tokens)
        {
            if (Skip(tokens, "["))
            {
                var items = new List<Json>();
                while (HasMore(tokens, "]", items.Count)) items.Add(Read(tokens));
                return new Json(items);
            }
            if (Skip(tokens, "{"))
            {
                var members = new Dictionary<string, Json>();
                while (HasMore(tokens, "}", members.Count))
                {
                    var name = Read(tokens).value as string;
                    if (name == null || !Skip(tokens, ":")) throw new FormatException("A member has no name.");
                    members[name] = Read(tokens);
                }
                return new Json(members);
            }
            if (tokens.Count == 0) throw new FormatException("The JSON ends early.");
            var token = tokens.Dequeue();
            if (token == "null") return Null;
            if (token == "true" || token == "false") return new Json(token == "true");
            // Each of JSON's escapes means the same in a regular expression.
            if (token[0] == '"') return new Json(Regex.Unescape(token.Substring(1, token.Length - 2)));
            return new Json(double.Parse(token, NumberStyles.Float, CultureInfo.InvariantCulture));
        }

        static bool HasMore(Queue<string> tokens, string closer, int count)
        {
            if (Skip(tokens, closer)) return false;
            if (count > 0 && !Skip(tokens, ",")) throw new FormatException("A comma is missing.");
            return true;
        }

        static bool Skip(Queue<string> tokens, string token)
        {
            if (tokens.Count == 0 || tokens.Peek() != token) return false;
            tokens.Dequeue();
            return true;
        }
    }
}
