clauseNumbers: question   # points 1 and 2 of question 3 read 3.1 and 3.2
