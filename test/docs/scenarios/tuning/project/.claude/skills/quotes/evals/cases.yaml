version: 1
cases:
  - id: an-offer-for-roofing
    prompt: An offer for roofing
  - id: write-an-estimate
    prompt: Write an estimate
