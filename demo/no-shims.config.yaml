# The same server with its shims off, as a plain wrapper of the API would be.
operations:
  listTickets: { collection: false }
  getTicket: { batch: false }
