using System.Text.Json.Nodes;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc;
using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.FileProviders;
using Microsoft.Extensions.Logging;

namespace BackofficeNavigator;

/// <summary>Answers the host's request for its config: with the site's file, or else from its app settings.</summary>
[AllowAnonymous]
[ApiExplorerSettings(IgnoreApi = true)]
[ResponseCache(NoStore = true, Location = ResponseCacheLocation.None)]
public sealed class BackofficeNavigatorConfigController(
    IWebHostEnvironment environment,
    IConfiguration configuration,
    ILogger<BackofficeNavigatorConfigController> logger) : ControllerBase
{
    private const string ConfigPath = "App_Plugins/backoffice-navigator.json";
    private const string Json = "application/json";

    [HttpGet(ConfigPath)]
    public IActionResult Get()
    {
        // Where routing comes before static files, this route hides the file, so it serves the file itself.
        IFileProvider[] roots = [environment.WebRootFileProvider, environment.ContentRootFileProvider];
        if (roots.Select(root => root.GetFileInfo(ConfigPath)).FirstOrDefault(file => file.Exists) is { } found)
        {
            return File(found.CreateReadStream(), Json);
        }

        try
        {
            return AppSettings.Read(configuration) is { } section
                ? Content(HostConfig.From(section).ToJsonString(), Json)
                : NotFound();
        }
        catch (InvalidSettingException error)
        {
            logger.LogWarning("Backoffice Navigator is off: {Reason}.", error.Message);
            var off = new JsonObject { ["enable"] = new JsonArray(), ["appSettingsError"] = $"in the app settings, {error.Message}" };
            return Content(off.ToJsonString(), Json);
        }
    }
}
