openapi: 3.0.3
info:
  title: Helpdesk
  version: 1.0.0
  description: >-
    A ticket system as they were built long before agents. Its list gives every ticket at once but tells
    almost nothing of any, details come one at a time, and attachments are PDF.
servers:
  - url: http://127.0.0.1:4010
paths:
  /tickets:
    get:
      operationId: listTickets
      tags: [tickets]
      summary: List every ticket
      responses:
        "200":
          description: The id and subject of every ticket ever filed.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/TicketStub"
    post:
      operationId: createTicket
      tags: [tickets]
      summary: File a new ticket
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewTicket"
      responses:
        "201":
          $ref: "#/components/responses/Ticket"
        "400":
          $ref: "#/components/responses/Error"
  /tickets/{id}:
    parameters:
      - $ref: "#/components/parameters/TicketId"
    get:
      operationId: getTicket
      tags: [tickets]
      summary: Get one ticket in full
      responses:
        "200":
          $ref: "#/components/responses/Ticket"
        "404":
          $ref: "#/components/responses/Error"
    patch:
      operationId: updateTicket
      tags: [tickets]
      summary: Change a ticket's status, priority or team
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TicketChange"
      responses:
        "200":
          $ref: "#/components/responses/Ticket"
        "404":
          $ref: "#/components/responses/Error"
  /tickets/{id}/close:
    get:
      operationId: closeTicket
      tags: [tickets]
      summary: Close a ticket
      description: Closes the ticket. It is a GET so that it can be a link in an email.
      parameters:
        - $ref: "#/components/parameters/TicketId"
      responses:
        "200":
          $ref: "#/components/responses/Ticket"
        "404":
          $ref: "#/components/responses/Error"
  /tickets/{id}/attachments/{attachmentId}:
    get:
      operationId: getAttachment
      tags: [tickets]
      summary: Download a ticket's attachment
      parameters:
        - $ref: "#/components/parameters/TicketId"
        - name: attachmentId
          in: path
          required: true
          description: One of the ids in the ticket's attachments.
          schema:
            type: integer
      responses:
        "200":
          description: The file.
          content:
            application/pdf:
              schema:
                type: string
                format: binary
        "404":
          $ref: "#/components/responses/Error"
  /teams:
    get:
      operationId: listTeams
      tags: [teams]
      summary: List the support teams
      parameters:
        - name: page
          in: query
          description: The page to return, two teams at a time.
          schema:
            type: integer
            minimum: 1
            default: 1
      responses:
        "200":
          description: One page of teams.
          content:
            application/json:
              schema:
                type: object
                required: [teams]
                properties:
                  teams:
                    type: array
                    items:
                      $ref: "#/components/schemas/Team"
  /reports/timesheet:
    get:
      operationId: getTimesheet
      tags: [reports]
      summary: Export the hours booked on each ticket
      responses:
        "200":
          description: A row for each ticket, with the columns ticket, team and hours.
          content:
            text/csv:
              schema:
                type: string
components:
  parameters:
    TicketId:
      name: id
      in: path
      required: true
      description: The ticket's number.
      schema:
        type: integer
  responses:
    Ticket:
      description: The ticket.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Ticket"
    Error:
      description: What went wrong.
      content:
        application/json:
          schema:
            type: object
            properties:
              error:
                type: string
  schemas:
    Priority:
      type: string
      enum: [low, normal, high]
    Status:
      type: string
      description: A pending ticket is waiting for the customer.
      enum: [open, pending, closed]
    TicketStub:
      type: object
      description: All that the list tells of a ticket.
      required: [id, subject]
      properties:
        id:
          type: integer
        subject:
          type: string
    Ticket:
      type: object
      description: A customer's request for help.
      required: [id, subject, description, status, priority, team, hours, created_at, attachments]
      properties:
        id:
          type: integer
        subject:
          type: string
        description:
          type: string
        status:
          $ref: "#/components/schemas/Status"
        priority:
          $ref: "#/components/schemas/Priority"
        team:
          type: string
          description: The name of the team that has the ticket.
        hours:
          type: number
          description: The hours booked on it so far.
        created_at:
          type: string
          format: date-time
        attachments:
          type: array
          items:
            $ref: "#/components/schemas/Attachment"
    NewTicket:
      type: object
      required: [subject]
      properties:
        subject:
          type: string
        description:
          type: string
        priority:
          $ref: "#/components/schemas/Priority"
    TicketChange:
      type: object
      properties:
        status:
          $ref: "#/components/schemas/Status"
        priority:
          $ref: "#/components/schemas/Priority"
        team:
          type: string
    Attachment:
      type: object
      required: [id, filename]
      properties:
        id:
          type: integer
        filename:
          type: string
    Team:
      type: object
      required: [name, region]
      properties:
        name:
          type: string
        region:
          type: string
