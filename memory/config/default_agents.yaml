# Who answers. Every agent shares the customers' memory.
agents:
  default: {}
  # billing:
  #   name: Bea
  #   greeting: What can I do about your bill?
  #   persona: Calm and exact.
  #   guidance: ["Never discuss competitors' prices."]
  #   knowledge: [billing]
  #   actions: [refund, open_task]

# What agents may do. Each action is confirmed with the customer first. Leave one out to switch it off.
actions:
  refund: {approval: false}
  return_label: {approval: false}
  move_installation: {approval: false}
  pause_subscription: {approval: false}
  cancel_order: {approval: false}
  change_address: {approval: false}
  exchange_item: {approval: false}
  change_plan: {approval: false}
  open_task: {approval: false}
  # resend_invoice:
  #   label: send your last invoice again
  #   examples: [Can I have my invoice again, Please resend the last bill]

# Your own system of record, in place of the built-in one.
# connector:
#   url: https://crm.example.com/tellonce
