// The server's problem details. A name's part before any `:` is its `operationStatus`.
import { problem, Refusal } from './route.ts';

// prettier-ignore
const PROBLEMS = {
  'NotFound:content': [404, 'The content could not be found'],
  'NotFound:published': [404, 'The document could not be found'],
  'NotFound:media': [404, 'The requested Media could not be found'],
  'NotFound:document-type': [404, 'Not Found', 'The specified document type was not found'],
  'NotFound:data-type': [404, 'The data type could not be found'],
  'NotFound:user-group': [404, 'The user group could not be found'],
  'NotFound:temporary-file': [404, 'The temporary file could not be found'],
  'NotFound:other': [404, 'The item could not be found'],
  'ContentNotFound:document': [404, 'The document could not be found'],
  'ContentNotFound:publishing': [404, 'The requested document could not be found'],
  'ContentNotFound:collection': [404, 'The specified document could not be found'],
  ContentTypeNotFound: [404, 'The requested content type could not be found'],
  PropertyTypeNotFound: [404, 'One or more property types could not be found'],
  ParentNotFound: [404, 'The targeted content parent could not be found'],
  'ParentNotFound:original': [404, 'The original document parent could not be found'],
  Unknown: [500, 'Unknown error. Please see the log for more details.'],

  ContentTypeCultureVarianceMismatch: [400, 'Content type culture variance mismatch', 'The content type variance did not match that of the passed content data.'],
  PropertyTypeCultureVarianceMismatch: [400, 'Property type culture variance mismatch', 'One or more property values specify a culture for an invariant property, or are missing a culture for a culture-variant property. This can happen when a property is inherited from a variant composition on an invariant content type, which downgrades it to invariant.'],
  PropertyTypeSegmentVarianceMismatch: [400, 'Property type segment variance mismatch', "One or more property values have a segment that does not match the property type's segment variance."],
  InvalidCulture: [400, 'Invalid culture', 'One or more of the supplied culture codes did not match the configured languages.'],
  InvalidName: [400, 'Invalid name', 'One or more of the supplied names was too long. Names cannot exceed 255 characters.'],
  PropertyValidationError: [400, 'Validation failed', 'One or more properties did not pass validation'],
  NotAllowed: [400, 'Operation not permitted', 'The attempted operation was not permitted, likely due to a permission/configuration mismatch with the operation.'],
  ParentInvalid: [400, 'Invalid parent', 'The targeted parent was not valid for the operation.'],
  SortingInvalid: [400, 'Invalid sorting options', 'The supplied sorting operations were invalid. Additional details can be found in the log.'],

  InTrash: [400, 'Content is in the recycle bin', 'Could not perform the operation because the targeted content was in the recycle bin.'],
  NotInTrash: [400, 'Content is not in the recycle bin', 'The attempted operation requires the targeted content to be in the recycle bin.'],
  NotTrashed: [400, 'The document is not trashed', 'The document needs to be trashed for the parent-before-recycled relation to be created.'],

  ContentInvalid: [400, 'Invalid document', 'The specified document had an invalid configuration.'],
  PathNotPublished: [400, 'Parent not published', 'Could not publish the document because its parent was not published.'],
  'InTrash:publishing': [400, 'Document in the recycle bin', 'Could not publish the document because it was in the recycle bin.'],
  'InvalidCulture:publishing': [400, 'Invalid cultures specified', 'A specified culture is not valid for the operation.'],
  CannotPublishInvariantWhenVariant: [400, 'Cannot publish invariant when variant', 'Cannot publish invariant culture when the document varies by culture.'],
  PublishTimeNeedsToBeInFuture: [400, 'Publish time needs to be higher than the current time', 'Cannot handle a publish time that is not after the current server time.'],
  UnpublishTimeNeedsToBeAfterPublishTime: [400, 'Unpublish time needs to be after the publish time', 'Cannot handle an unpublish time that is not after the specified publish time.'],
  FailedBranch: [400, 'Failed branch operation', 'One or more items in the branch could not complete the operation.'],
  TaskResultNotFound: [404, 'The result of the submitted task could not be found'],

  ContentNotCollection: [400, 'The document item is not configured as a collection', 'The specified document is not configured as a collection'],
  OrderByNotPartOfCollectionConfiguration: [400, 'Order by value is not a property on the configured collection', 'The specified orderBy property is not part of the collection configuration'],

  DuplicateAlias: [400, 'Duplicate alias', 'The specified document type alias is already in use'],
  DuplicatePropertyTypeAlias: [400, 'Duplicate property type alias', 'One or more property type aliases are already in use, all property type aliases must be unique.'],
  InvalidPropertyTypeAlias: [400, 'Invalid property type alias', 'One or more property type aliases are invalid'],
  DataTypeNotFound: [404, 'Data Type not found', 'One or more of the specified data types were not found'],
  MissingContainer: [400, 'Missing container', 'One or more containers or properties are listed as parents to containers that are not defined.'],
  InvalidComposition: [400, 'Invalid composition', 'The specified document type composition is invalid'],
  PropertyEditorNotFound: [404, 'The targeted property editor was not found.'],
  InvalidConfiguration: [400, 'Invalid data type configuration', 'The supplied data type configuration was not valid. Please see the log for more details.'],
  DuplicateItemKey: [409, 'Duplicate dictionary item name detected', 'Another dictionary item exists with the same name. Dictionary item names must be unique.'],
  FileExtensionNotAllowed: [400, 'File extension not allowed', 'The file extension is not allowed.'],
  UserNotFound: [404, 'User key not found', 'The provided user key do not exist.'],
} satisfies Record<string, [status: number, title: string, detail?: string]>;

export type Problem = keyof typeof PROBLEMS;

export function refuse(name: Problem, more: object = {}): never {
  const [status, title, detail] = PROBLEMS[name];
  throw new Refusal(problem(status, title, { detail, operationStatus: name.split(':')[0], ...more }));
}

/** For a read of an item that is not there. */
export function refuseMissing(kind: string): never {
  const own = `NotFound:${kind}`;
  return refuse(
    kind === 'document' ? 'ContentNotFound:document' : own in PROBLEMS ? (own as Problem) : 'NotFound:other',
  );
}

/** A refusal for want of permission gives no reason. */
export function forbid(): never {
  throw new Refusal({ status: 403 });
}

/** An exception that the server does not handle. */
export function crash(): never {
  throw new Refusal(problem(500, 'Server Error'));
}
