/** The tool that runs each type of control. Its rules hold however the control is reached. */
export const CONTROL_TOOLS: Partial<Record<string, string>> = {
  entityAction: 'umbraco_run_entity_action',
  entityCreateOptionAction: 'umbraco_run_create_option',
  workspaceAction: 'umbraco_run_workspace_action',
  workspaceActionMenuItem: 'umbraco_run_workspace_action',
};
