# A company's board. Every name and figure is invented.
number: 2026/03
date: 2026-03-26
time: "09:30"
place: 4 Quayside Walk, Bristol
remoteMethod: video link
language: en
organization: Harbourlight Instruments Ltd
committee:
  name: Board of Directors
  type: board             # its settings are in templates/board/
members:
  - {id: okafor, name: Margaret Okafor, position: non-executive director, role: chair}
  - {id: lindqvist, name: Tomas Lindqvist, position: chief executive}
  - {id: raman, name: Priya Raman, position: finance director}
  - {id: whitlock, name: Daniel Whitlock, position: non-executive director}
  - {id: moreau, name: Céline Moreau, position: non-executive director, attended: remote}
  - {id: hale, name: Jonathan Hale, position: non-executive director, attended: false}
secretary: {name: Ruth Ainsley, position: Company Secretary}
invited:
  - {name: Samuel Adeyemi, position: audit partner}

opening: |
  The Chair opened the meeting and confirmed that notice had been given to every director. Apologies were received from Jonathan Hale.
  The directors were reminded to declare any interest before the item to which it relates.
closing: The Board will next meet on 25 June 2026. The Chair closed the meeting at 11:50.

questions:
  - title: Minutes of the previous meeting
    decision: That the minutes of the meeting held on 22 January 2026 be approved as a correct record.
    outcome: adopted        # agreed without a count

  - title: Chief executive's report
    speaker: Tomas Lindqvist
    discussion: {fileId: narrative/chief-executive.docx}
    outcome: noted

  - title: Annual accounts and final dividend
    speaker: Priya Raman
    discussion: >-
      The auditor expected to give an unqualified opinion. The directors reviewed the cash
      forecast to June 2027 and were satisfied that the dividend was covered by distributable reserves.
    sourceFileId: drafts/accounts.docx
    outcome: adopted
    actions:
      - {text: File the signed accounts, owner: Ruth Ainsley, due: 2026-04-30}

  - title: Lease of Unit 7, Avon Reach
    speaker: Priya Raman
    discussion: >-
      Daniel Whitlock declared an interest as a shareholder of the landlord, Avon Reach Estates Ltd,
      and left the meeting for this item. The remaining directors compared the rent with two
      independent valuations.
    sourceFileId: drafts/lease.docx
    votes: {okafor: for, lindqvist: for, raman: for, whitlock: recused, moreau: against}
    dissents:
      - member: moreau
        text: A ten-year term is too long while the second production line remains unproven.
    actions:
      - {text: Enter the declaration in the register of interests, owner: Ruth Ainsley, due: 2026-04-02}

  - title: Employee share plan
    outcome: deferred
    actions:
      - {text: Circulate the tax advice, owner: Priya Raman, due: 2026-06-11}
