using System.Text.Json;
using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.Configuration.Json;

namespace BackofficeNavigator;

/// <summary>
/// Reads our section from each source of the site's configuration in turn. The merged view will not do for access
/// rules: it sorts keys, mixes lists item by item, and cannot tell an empty entry from a missing one.
/// </summary>
internal static class AppSettings
{
    public const string Section = "BackofficeNavigator";

    private static readonly JsonDocumentOptions AsDotNetReadsIt =
        new() { CommentHandling = JsonCommentHandling.Skip, AllowTrailingCommas = true };

    /// <summary>The section, or null if no source has it.</summary>
    public static Setting? Read(IConfiguration configuration)
    {
        var section = new Setting(Section);
        return AddSources(section, configuration) ? section : null;
    }

    private static bool AddSources(Setting section, IConfiguration configuration)
    {
        var providers = (configuration as IConfigurationRoot)?.Providers
            ?? [new ChainedConfigurationProvider(new() { Configuration = configuration })];
        var isFound = false;
        foreach (var provider in providers)
        {
            isFound |= provider switch
            {
                ChainedConfigurationProvider { Configuration: IConfigurationRoot inner } => AddSources(section, inner),
                // A subclass may decrypt its file, or change its keys.
                JsonConfigurationProvider json when json.GetType() == typeof(JsonConfigurationProvider) => AddFile(section, json.Source),
                _ => AddKeys(section, provider),
            };
        }

        return isFound;
    }

    private static bool AddKeys(Setting setting, IConfigurationProvider provider)
    {
        var hasValue = provider.TryGet(setting.Path, out var value);
        if (hasValue)
        {
            (setting.Value, setting.Brackets) = (value, Brackets.None);
        }

        var keys = provider.GetChildKeys([], setting.Path).Distinct(StringComparer.OrdinalIgnoreCase).ToList();
        foreach (var key in keys)
        {
            setting.IsUnordered |= !setting.Children.ContainsKey(key);
            AddKeys(setting.Child(key), provider);
        }

        return hasValue || keys.Count > 0;
    }

    private static bool AddFile(Setting section, FileConfigurationSource source)
    {
        if (source.FileProvider?.GetFileInfo(source.Path ?? "") is not { Exists: true } file)
        {
            return false;
        }

        try
        {
            using var reader = new StreamReader(file.CreateReadStream());
            using var document = JsonDocument.Parse(reader.ReadToEnd(), AsDotNetReadsIt);
            // User secrets are stored with the whole path as their key.
            var ours = document.RootElement.EnumerateObject()
                .Select(property => (Keys: property.Name.Split(':'), property.Value))
                .Where(property => property.Keys[0].Equals(Section, StringComparison.OrdinalIgnoreCase))
                .ToList();
            ours.ForEach(property => Merge(Below(section, property.Keys[1..]), property.Value, file.Name));
            return ours.Count > 0;
        }
        catch (Exception error) when (error is JsonException or InvalidOperationException or IOException)
        {
            throw new InvalidSettingException($"{file.Name} cannot be read as a JSON object");
        }
    }

    private static Setting Below(Setting setting, string[] keys) => keys.Aggregate(setting, (parent, key) => parent.Child(key));

    /// <summary>An object changes the keys that it has. Anything else takes the place of what was there.</summary>
    private static void Merge(Setting setting, JsonElement json, string file)
    {
        if (json.ValueKind == JsonValueKind.Object)
        {
            (setting.Value, setting.Brackets) = (null, setting.Brackets == Brackets.List ? Brackets.List : Brackets.Object);
            foreach (var property in json.EnumerateObject())
            {
                Merge(Below(setting, property.Name.Split(':')), property.Value, file);
            }

            return;
        }

        var earlier = setting.Children.ToList();
        Replace(setting, json);
        // .NET would keep such a key, and a reader of this file alone would not. Either may be the wider access.
        foreach (var (index, item) in earlier)
        {
            if (setting.Children.TryGetValue(index, out var later)
                && item.Children.Keys.FirstOrDefault(key => !later.Children.ContainsKey(key)) is { } key)
            {
                throw later.Invalid($"has \"{key}\" in an earlier source but not in {file}; write it in both, or in {file} alone");
            }
        }
    }

    private static void Replace(Setting setting, JsonElement json)
    {
        setting.Children.Clear();
        (setting.Value, setting.Brackets, setting.IsUnordered) = json.ValueKind switch
        {
            JsonValueKind.Array => (null, Brackets.List, false),
            JsonValueKind.Object => (null, Brackets.Object, false),
            JsonValueKind.Null => (null, Brackets.None, false),
            _ => ((string?)json.ToString(), Brackets.None, false),
        };
        var members = setting.Brackets switch
        {
            Brackets.List => json.EnumerateArray().Select((item, index) => ($"{index}", item)),
            Brackets.Object => json.EnumerateObject().Select(property => (property.Name, property.Value)),
            _ => [],
        };
        foreach (var (key, member) in members)
        {
            Replace(setting.Child(key), member);
        }
    }
}
