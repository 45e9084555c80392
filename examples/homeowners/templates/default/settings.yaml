rollCall: true   # the annex names those who voted for, too
