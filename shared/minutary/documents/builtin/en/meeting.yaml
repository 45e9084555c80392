# yaml-language-server: $schema=meeting.schema.json
# Put in your own names and questions, then run: minutary check FOLDER

number: 2026/01
date: 2026-04-17
time: "10:00"
place: Head office
form: in_person            # or absentee, mixed
language: en
organization: Our Company Ltd
committee:
  name: Board of Directors # its templates and voting rules are in templates/default/
members:
  - {id: okafor, name: Margaret Okafor, position: non-executive director, role: chair}
  - {id: raman, name: Priya Raman, position: finance director}
  - {id: whitlock, name: Daniel Whitlock, position: non-executive director}
  - {id: hale, name: Jonathan Hale, position: non-executive director, attended: false}
secretary: {name: Ruth Ainsley}

questions:
  - title: The budget
    speaker: Priya Raman
    sourceFileId: drafts/budget.docx     # the draft decision, in Word
    votes: {okafor: for, raman: for, whitlock: abstain}
    actions:
      - {text: Send the budget to the departments, owner: Priya Raman, due: 2026-04-30}

  - title: The next meeting
    decision: That the Board next meet on 15 May 2026.   # a short decision, as text
    votes: {all: for}

  - title: Moving the office
    outcome: deferred      # no vote: deferred, withdrawn or noted
