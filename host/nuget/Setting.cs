namespace BackofficeNavigator;

/// <summary>A key of the app settings, with what lies below it in the order written.</summary>
internal sealed class Setting(string path)
{
    /// <summary>As .NET spells it: <c>BackofficeNavigator:enable:0</c>.</summary>
    public string Path => path;

    public OrderedDictionary<string, Setting> Children { get; } = new(StringComparer.OrdinalIgnoreCase);

    /// <summary>The text of a string, a number or a boolean.</summary>
    public string? Value { get; set; }

    /// <summary>Whether a file wrote it with brackets. Without this, <c>[]</c>, <c>{}</c> and <c>null</c> look alike.</summary>
    public Brackets Brackets { get; set; }

    /// <summary>Whether a child came from a source that keeps no order, such as the environment.</summary>
    public bool IsUnordered { get; set; }

    public Setting Child(string key)
    {
        Children.TryAdd(key, new Setting($"{path}:{key}"));
        return Children[key];
    }

    public InvalidSettingException Invalid(string complaint) => new($"{path} {complaint}");
}

internal enum Brackets
{
    None,
    List,
    Object,
}

/// <summary>Its message is public, so it names keys and never their values.</summary>
internal sealed class InvalidSettingException(string message) : Exception(message);
