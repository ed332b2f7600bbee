version: 1
cases:
  - id: who-is-overdue
    prompt: Who is overdue?
  - id: sum-up-unpaid-ones
    prompt: Sum up unpaid ones
  - id: send-a-reminder
    prompt: Send a reminder
  - id: is-acme-still-unpaid
    prompt: Is Acme still unpaid?
  - id: what-is-overdue-in-may
    prompt: What is overdue in May?
  - id: list-unpaid-jobs
    prompt: List unpaid jobs
  - id: draft-a-second-reminder
    prompt: Draft a second reminder
  - id: show-the-unpaid-total
    prompt: Show the unpaid total
