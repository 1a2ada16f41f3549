spec: stripe.com.json
tuning:
  sign up a new customer:
    - POST /v1/customers
  change a customer's email address:
    - POST /v1/customers/{customer}
  end someone's subscription:
    - DELETE /v1/subscriptions/{subscription_exposed_id}
    - DELETE /v1/customers/{customer}/subscriptions/{subscription_exposed_id}
  total of charges by currency:
    - GET /v1/charges
  email an invoice to the customer:
    - POST /v1/invoices/{invoice}/send
  add a product to the catalog:
    - POST /v1/products
  show recent payouts to our bank:
    - GET /v1/payouts
  which payment methods does this customer have saved:
    - GET /v1/customers/{customer}/payment_methods
    - GET /v1/payment_methods
  subscribe a customer to a plan:
    - POST /v1/subscriptions
    - POST /v1/customers/{customer}/subscriptions
  void an invoice sent by mistake:
    - POST /v1/invoices/{invoice}/void
  register a webhook url:
    - POST /v1/webhook_endpoints
  set a new price for a product:
    - POST /v1/prices
  transfer funds to a connected account:
    - POST /v1/transfers
  details of one charge:
    - GET /v1/charges/{charge}
  what tax rates have we configured:
    - GET /v1/tax_rates
heldOut:
  give a customer their money back:
    - POST /v1/refunds
    - POST /v1/charges/{charge}/refunds
    - POST /v1/charges/{charge}/refund
  which invoices are unpaid:
    - GET /v1/invoices
    - GET /v1/invoices/search
  how much money is in our account balance:
    - GET /v1/balance
  make a 20% off coupon:
    - POST /v1/coupons
  what will the next invoice look like:
    - GET /v1/invoices/upcoming
  start a checkout session:
    - POST /v1/checkout/sessions
  submit evidence for a dispute:
    - POST /v1/disputes/{dispute}
    - POST /v1/charges/{charge}/dispute
  look up a customer by email:
    - GET /v1/customers
    - GET /v1/customers/search
  capture an authorized payment:
    - POST /v1/payment_intents/{intent}/capture
    - POST /v1/charges/{charge}/capture
  how many active subscriptions do we have:
    - GET /v1/subscriptions
  get a shareable payment link:
    - POST /v1/payment_links
    - GET /v1/payment_links/{payment_link}
  erase a customer permanently:
    - DELETE /v1/customers/{customer}
  download a quote as pdf:
    - GET /v1/quotes/{quote}/pdf
  report metered usage for a subscription item:
    - POST /v1/subscription_items/{subscription_item}/usage_records
  issue a credit note:
    - POST /v1/credit_notes
