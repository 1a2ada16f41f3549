import {
  arrayOf,
  inPath,
  integer,
  objectOf,
  operation,
  orderSchema,
  orders,
  string,
} from '../support/specs.ts';

const id = inPath('id', integer);

export const ORDER_OPERATIONS = {
  'GET /orders': operation('listOrders', { summary: 'List orders', returns: arrayOf(orderSchema) }),
  'POST /orders': operation('createOrder', {
    accepts: objectOf({ customer: string }, { required: ['customer'] }),
  }),
  'GET /orders/{id}': operation('getOrder', { parameters: [id], returns: orderSchema }),
  'DELETE /orders/{id}': operation('deleteOrder', { parameters: [id] }),
};

export const shopApi = ({ path }) => (path === '/orders' ? orders(30) : orders(30)[path.split('/')[2] - 1]);
