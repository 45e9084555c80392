# Settings of one committee type. Every line but trim shows the default; delete those you don't change.

rules:                      # a meeting's own rules win over these
  quorum: {atLeast: 1/2}    # or moreThan, or count: 5
  majority: {moreThan: 1/2, of: present}   # of: cast, present or seats
  castingVote: false
  recusal: reduces_seats    # or keeps_seats

formatting: source          # template: give drafts the template's font, size and spacing
revisions: accept           # refuse: reject a draft that has tracked changes
rollCall: false             # true: name those who voted for, too
discussionInExtract: false  # true: extracts show the discussion
clauseNumbers: source       # question: points 1 and 2 of question 3 read 3.1 and 3.2
trim: auto                  # off, the default: leave a draft's stamp and approval sheet in

# Regular expressions, matched at the start of a paragraph, in any case.
# draftStart: 'РЕШИЛИ:|RESOLVED:'   # a draft is kept from after this line
# draftEnd: 'ЛИСТ СОГЛАСОВАНИЯ'     # and up to this one
# prkkStart: 'Вопрос \d+'           # the first line of the block in a PRKK extract
# prkkEnd: 'Выписка верна'          # the first line after it
