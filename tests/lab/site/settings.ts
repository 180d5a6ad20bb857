/** The server settings that conditions read. */
export interface Settings {
  runtimeMode: string;
  allowChangePassword: boolean;
  allowTwoFactor: boolean;
  /** The first is the default. */
  languages: string[];
}

export const settings = {
  default: {
    runtimeMode: 'BackofficeDevelopment',
    allowChangePassword: true,
    allowTwoFactor: true,
    languages: ['en-US'],
  },
  production: {
    runtimeMode: 'Production',
    allowChangePassword: false,
    allowTwoFactor: false,
    languages: ['en-US', 'da-DK'],
  },
} satisfies Record<string, Settings>;

/** What `GET document/configuration` answers on a new site. */
export const DOCUMENT_CONFIGURATION = {
  disableDeleteWhenReferenced: false,
  disableUnpublishWhenReferenced: false,
  allowEditInvariantFromNonDefault: false,
  allowNonExistingSegmentsCreation: true,
};
