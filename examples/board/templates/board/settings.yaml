rules:
  quorum: {count: 3}
  castingVote: true
formatting: template   # drafts take the minutes' own font
rollCall: true
