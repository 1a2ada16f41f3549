// Operations for the rules' tests.
import { arrayOf, binary, fieldsNamed, objectOf, operation, orderSchema, string } from '../support/specs.ts';
import { item, list } from './support.ts';

export const required = { required: true };
export const noSchema = { responses: { 200: { description: 'Fine' } } };
export const orders = (more) => ({ 'GET /orders': list(more) });
export const taking = (...parameters) => orders({ parameters });
export const beside = (properties) => objectOf({ ...properties, data: arrayOf(orderSchema) });
export const search = (accepts) => ({ 'POST /orders/search': list({ accepts }, 'searchOrders') });
export const adding = (accepts, acceptsType) => ({
  'POST /orders': operation('addOrder', { accepts, acceptsType }),
});
export const file = (returnsType, returns = binary) => ({
  'GET /file': operation('getFile', { returns, returnsType }),
});
export const fields = (count, schema = string) => objectOf(fieldsNamed('f', count, schema));
export const oneOrder = { 'GET /orders/{id}': item() };

export const named = (path, id, more) => ({ [`GET ${path}`]: list(more, id) });
export const download = (returnsType, more) => ({
  'GET /invoice': operation('getInvoice', { returns: binary, returnsType, ...more }),
});

export const uploadOr = (json) => {
  const content = {
    'multipart/form-data': { schema: objectOf({ file: binary }) },
    'application/json': { schema: json },
  };
  return { 'POST /files': operation('upload', { requestBody: { content } }) };
};
