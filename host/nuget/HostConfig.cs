using System.Globalization;
using System.Text.Json.Nodes;

namespace BackofficeNavigator;

/// <summary>
/// Writes settings, which are all text and of any case, as the JSON that the host reads. The config's own schema says
/// which keys there are and what each holds. The host checks the rest, as it does for the file.
/// </summary>
internal static class HostConfig
{
    private const StringComparison AnyCase = StringComparison.OrdinalIgnoreCase;

    public static JsonNode From(Setting section)
    {
        using var stream = typeof(HostConfig).Assembly.GetManifestResourceStream("schema.json")!;
        // These are keys of the file, but not for the host.
        section.Children.Remove("$schema");
        section.Children.Remove("check");
        section.Children.Remove("smoke");
        return Convert(section, JsonNode.Parse(stream)!["properties"]![AppSettings.Section]!);
    }

    private static JsonNode Convert(Setting setting, JsonNode schema) => (string?)schema["type"] switch
    {
        "array" => ToList(setting, schema["items"]!),
        "object" when setting.Value is not null || setting.Brackets == Brackets.List || IsNull(setting) =>
            throw setting.Invalid("must be an object"),
        "object" when schema["properties"] is JsonObject properties => ToObject(setting, properties),
        "object" => ToPatterns(setting, schema["additionalProperties"]!),
        _ when setting.Value is null || setting.Children.Count > 0 => throw setting.Invalid("must be a single value"),
        "boolean" => bool.TryParse(setting.Value, out var flag) ? flag : throw setting.Invalid("must be true or false"),
        _ when schema["enum"] is JsonArray choices => Spelled(setting.Value, Texts(choices))
            ?? throw setting.Invalid($"must be one of {string.Join(", ", Texts(choices))}"),
        _ => setting.Value,
    };

    private static bool IsNull(Setting setting) => setting is { Value: null, Brackets: Brackets.None, Children.Count: 0 };

    private static IEnumerable<string> Texts(JsonArray list) => list.GetValues<string>();

    private static string? Spelled(string name, IEnumerable<string> names) => names.FirstOrDefault(each => each.Equals(name, AnyCase));

    private static JsonArray ToList(Setting setting, JsonNode schema)
    {
        // Outside a file, an empty list is an empty string.
        var isEmptyList = setting.Brackets == Brackets.List || setting.Value == "";
        if (setting.Children.Count == 0 ? !isEmptyList : setting.Value is not null)
        {
            throw setting.Invalid("must be a list");
        }

        int IndexOf(string key) => int.TryParse(key, NumberStyles.None, null, out var index) && key == $"{index}"
            ? index
            : throw setting.Invalid("must be a list");
        var items = setting.Children.Select(child => (Index: IndexOf(child.Key), Setting: child.Value)).ToList();
        return [.. items.OrderBy(item => item.Index).Select(item => Convert(item.Setting, schema))];
    }

    private static JsonObject ToObject(Setting setting, JsonObject properties)
    {
        var names = properties.Select(property => property.Key).ToList();
        var result = new JsonObject();
        foreach (var (key, child) in setting.Children)
        {
            var name = Spelled(key, names) ?? throw setting.Invalid($"has no key \"{key}\"; it takes {string.Join(", ", names)}");
            result[name] = Convert(child, properties[name]!);
        }

        return result;
    }

    /// <summary>The first pattern that matches applies, so their order counts.</summary>
    private static JsonObject ToPatterns(Setting setting, JsonNode schema)
    {
        if (setting.IsUnordered && setting.Children.Count > 1 && setting.Children.Keys.Any(key => key.ContainsAny('*', '?')))
        {
            throw setting.Invalid("has patterns whose order counts, which only a JSON file keeps");
        }

        return new(setting.Children.Select(child => KeyValuePair.Create(child.Key, (JsonNode?)Convert(child.Value, schema))));
    }
}
