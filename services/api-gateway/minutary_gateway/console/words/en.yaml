frame:
  skip: Skip to the content
  sections: Sections
  meetings: Meetings
  tasks: Tasks
form:
  save: Save
  save_and_generate: Save and generate
  next_step: Go to the agenda to generate the protocol
  sending: Sending…
  checking: Checking… Hundreds of drafts take a little while.
  offline: Minutary did not answer, or a file changed while it was being sent. Try again.
list:
  pages: Pages
  newest: Newest
  older: Older
filter:
  search: Find a question
  marked: Only those with remarks or changes
  shown: Showing {shown} of {total}
units:
  ms: "{amount}\_ms"
  s: "{amount}\_s"

sign_in:
  needed: Sign in to Minutary
  expired: Your session has expired
  failed: You were not signed in
  about: Meetings, protocols and extracts are shown only to those who work with their committee.
  in: Sign in
  out: Sign out
  key: API key
  no_rights: You are signed in, but have no right to any committee. Show this to your administrator.
  rights: "You have the right to these committee types:"
  keep: Nothing on this page is lost. Sign in again, then come back and repeat.
  new_tab: Sign in in a new tab

upload:
  new: Drop a meeting's folder or zip here
  again: Drop the corrected folder or zip here
  hint: The folder holds meeting.yaml and the drafts in Word.
  folder: Choose a folder
  zip: Choose a zip
  send: Upload
  unreadable: The browser could not read this folder. Zip it, and choose the zip.
  refused: The meeting was not uploaded
  mend:
    one: Mend {count} problem, then upload it again.
    other: Mend these {count} problems, then upload it again.
  again_title: Upload the meeting again
  again_text: An upload replaces the whole meeting, with any corrections made here. To keep them, start from this copy.
  download: Download the meeting's folder
service:
  title: Generate for a meeting in the agenda service
  id: The agenda's id

meeting:
  name: "{committee}, No.\_{number}"
  questions:
    one: "{count} question"
    other: "{count} questions"
  parts: Parts of the meeting
  agenda: Agenda
  protocol: Protocol
  generate: Generate the protocol
  generate_anyway: Try to generate anyway
  regenerate: Generate again
  watch: Watch the progress
standing:
  ready:
    title: Ready to generate
    text: Nothing that would stop the protocol was found.
  problems:
    title:
      one: "{count} problem stops the protocol"
      other: "{count} problems stop the protocol"
    text: Replace a draft on its question's page, correct the votes, or upload the meeting again.
  running:
    title: The protocol is being generated
    text: It is made from the meeting as it stood when the task began.
  generated:
    title: Version {version} is ready
    text: Review it, and finalize it once it is signed.
  behind:
    title: The meeting has changed since version {version}
    text: Generate again. Extracts that did not change are reused.
  finalized:
    title: Version {version} is finalized
    text: A change now needs a correction, with its date and reason.
  uncorrected:
    title: The meeting has changed since version {version} was finalized
    text: State the correction below to generate a new version.
  last_task: "The last task did not finish: {reason}"
correction:
  title: State a correction
  text: The date and the reason are printed on the protocol, and on the extracts that changed.
  date: Date
  reason: What was corrected, and why
remarks:
  problem: Problem
  warning: Warning
  line: "{file}, line {line}"
  warnings:
    one: There is {count} warning.
    other: There are {count} warnings.

question:
  name: Question {number}
  draft: Draft decision
  extract: Finished extract
  typed: The decision is typed in the meeting file
  no_draft: No draft
  replace_draft: Replace the draft
  replace_extract: Replace the finished extract
  hint: A Word file. It is checked as soon as you save it, and no other question is touched.
  saved: The file is replaced.
  to_votes: Correct the votes
  back: Back to the agenda
  previous: Previous question
  next: Next question
votes:
  title: Votes
  question: Question
  chair: chair
  veto: has a veto
  by_count: By the count
  keys: "Arrows move between cells. 1 for, 2 against, 3 abstain, 4 recused, 5 absent, 0 no vote. Space opens the list."
  sideways: The table scrolls sideways to the other members.
  edited: "Unsaved changes: {cells}"
  unchanged: Nothing was changed.
  saved:
    one: The votes on {count} question are saved.
    other: The votes on {count} questions are saved.

tasks:
  filter: Status
  agenda: Agenda {id}
  show: {all: All, unfinished: Unfinished, completed: Completed, failed: Failed or cancelled}
task:
  title: Task
  headline:
    queued: Waiting to start
    loading: Reading the meeting
    extracting: Making the extracts
    shortening: Taking in the finished extracts
    assembling: Assembling the protocol
    suspended: The task is suspended
    cancelling: Cancelling…
    COMPLETED: The protocol is ready
    FAILED: The protocol could not be made
    CANCELLED: The task was cancelled
  done: "Questions done: {done} of {total}"
  progress: Questions done
  tile: {made: made, reused: reused, waiting: not made yet, failed: at fault}
  may_leave: You can leave this page, and the task will go on.
  took: It took {time}.
  nothing_made: No protocol was made, and earlier versions are as they were.
  suspended: Resume it once the cause is mended
  offline: Minutary is not answering. This page keeps trying.
  open_protocol: Open the protocol
  mend: Mend the meeting
  retry: Try again
  resume: Resume
  cancel: Cancel
timeline:
  title: Timeline
  trace: Open the trace
  started: Started
  task_id: Task id
  trace_id: Trace id
  exchanges:
    one: "{count} call to an outside system"
    other: "{count} calls to outside systems"
  failed: "{calls} failed"
  action: {retry: Tried again, load: load, save: save}
  system: {agenda-service: Agenda service, file-store: File store}

protocol:
  version: Version {number}
  versions: Versions
  views: Views of this version
  outcomes: Outcomes
  made: Made
  finalized: finalized
  to_current: Go to the current version
  download: Download the protocol
  download_all: Download everything
  pdf: The protocol as PDF
  pdf_all: Everything as PDF
  extract: Extract
  extract_of: Extract for question {number}
preview:
  title: Preview
  note: LibreOffice made this preview, so Word may break the pages differently.
  open: Open it on its own
  making: Making the PDF. A long protocol takes a while.
changes:
  title: Changes
  since:
    one: "{count} question has changed since version {version}"
    other: "{count} questions have changed since version {version}"
  none_since: No question has changed since version {version}
  compare: Compare with
  particulars: "Changed for the whole meeting:"
  differs: revised
  became: became
  no_vote: no vote
finalize:
  open: Finalize…
  title: Finalize version {version}?
  text: Do this once the protocol is signed. It can't be undone. Generating again will return this version, and any change will need a correction with a date and a reason.
  behind: The meeting has changed since this version was made, and those changes are not in it.
  confirm: Finalize
  back: Not yet
  already:
    title: This version is finalized
    text: There is nothing more to do.
  superseded:
    title: This version is no longer current
    text: Only the current version can be finalized.

empty:
  meetings:
    title: No meetings yet
    text: Upload one above. The command “minutary init FOLDER” writes an example to start from.
  tasks:
    title: No tasks
    text: One appears each time a protocol is generated. Finished tasks are deleted after a while, and their protocols stay.
  filtered:
    title: No tasks with this status
    text: Choose “All” to see the others.
  service:
    title: This meeting is kept in the agenda service
    text: Change its drafts and votes there, then generate again.
  changes:
    title: The meeting is the same in both versions
    text: They were made by different releases of Minutary, or a change was undone.
  first_version:
    title: This is the first version
    text: There is nothing to compare it with.
  pdf:
    title: There is no preview
    text: The preview and PDF need LibreOffice on the server. Word files need nothing.

error:
  home: Go to the meetings
  400: {title: The form could not be used, text: Correct it and send it again.}
  403: {title: You have no access to this, text: Ask your administrator for the right to this committee.}
  404: {title: There is no such page, text: "Check the address, or find the meeting in the list."}
  409: {title: This is out of date, text: Reload the page to see how things stand now. Nothing was saved.}
  413: {title: The upload is too large, text: Nothing was saved.}
  415: {title: This is not a zip, text: "Choose the meeting's folder, or a zip of it."}
  422: {title: The upload was not accepted, text: Nothing was saved.}
  429: {title: You have too many unfinished tasks, text: "Wait for one to end, or cancel one."}
  501: {title: PDF is not available, text: Download the Word file instead.}
  503: {title: Minutary is unavailable for the moment, text: Try again in a minute.}
  504: {title: The PDF took too long, text: Download the Word file instead.}
  507: {title: The storage is full, text: Tell your administrator. Nothing was saved.}
  other: {title: Something went wrong on the server, text: "Try again. If it repeats, tell your administrator."}
  pdf_incomplete: {title: The PDF would not be complete, text: Download the Word file instead. It lacks nothing.}
  font_missing:
    title: Some characters can't be printed in the PDF
    text: The server has no font for them, so they show as empty boxes. The Word file has them all.
    anyway: Get the PDF as it is
  stale_form: {title: The form has expired, text: Reload the page and send it again. Nothing was saved.}
  expired_task:
    title: This task has expired, or does not exist
    text: Finished tasks are deleted after a while. Protocols are kept, on their meetings' pages.

status: {PENDING: Queued, IN_PROGRESS: In progress, COMPLETED: Completed, FAILED: Failed, CANCELLED: Cancelled}
phase:
  queued: Queued
  loading: Reading the meeting
  extracting: Making the extracts
  shortening: Taking in the finished extracts
  assembling: Assembling the protocol
  suspended: Suspended
  finished: Finished
state:
  none: No protocol yet
  generated: Protocol ready
  finalized: Finalized
  signed: Protocol finalized
  current: Current
  superseded: Superseded
  changed: Changed
  added: Added
  removed: Removed
  prkk: PRKK
outcome:
  adopted: Adopted
  rejected: Rejected
  no_quorum: No quorum
  vetoed: Vetoed
  deferred: Deferred
  withdrawn: Withdrawn
  noted: Noted
  external: As in its extract
vote: {for: For, against: Against, abstain: Abstain, recused: Recused, absent: Absent}
tally: {for: for, against: against, abstain: abstained, recused: recused, absent: absent}
field:
  number: Number
  title: Title
  kind: Kind
  speaker: Speaker
  discussion: Discussion
  source_file_id: Draft decision
  decision: Typed decision
  prkk_extract_file_id: Finished extract
  votes: Votes
  outcome: Outcome
  majority: Majority
  chair: Chair
  casting_vote: Casting vote
  dissents: Dissents
  actions: Action items
  extra: Values for templates
  date: Date
  time: Time
  place: Place
  form: Form
  language: Language
  organization: Organisation
  committee: Committee and its rules
  members: Members and attendance
  secretary: Secretary
  invited: Those invited
  remote_method: How remote members took part
  ballot_deadline: Ballot deadline
  counters: Counters
  certifier: Certifier
  opening: Opening
  closing: Closing
  correction: Correction
  order: Order of the questions
  templates: Templates
code:
  ok: done
  AGENDA_NOT_FOUND: The meeting was not found
  CONTRACT_MISMATCH: A mistake in the meeting's data
  SOURCE_NOT_FOUND: A file is missing
  SOURCE_UNREADABLE: A file can't be read
  SOURCE_CHANGED: A file changed during the task
  FORBIDDEN: Access was refused
  TEMPLATE_ERROR: A mistake in a template
  LIMIT_EXCEEDED: Over a limit
  DEPENDENCY_UNAVAILABLE: An outside system is unavailable
  TIMED_OUT: It took too long
  CANCELLED: Cancelled
  PROTOCOL_FINALIZED: The protocol is finalized, so a change needs a correction
  STORAGE_FULL: The storage is full
  INTERNAL_ERROR: A fault in Minutary
  NO_CHAIR: No chair is named
  CHAIR_ABSENT: The chair did not attend
  VOTE_MISSING: A member who attended has no vote
  CASTING_VOTE_UNUSED: The casting vote was not needed
  CASTING_VOTE_OVERRULES: A casting vote rejects what reached its majority
  TIE_UNDECIDED: No casting vote decided a tie
  OUTCOME_WITHOUT_QUORUM: An outcome is stated, but there was no quorum
  OUTCOME_WITHOUT_MAJORITY: Stated as adopted, but too few took part for the majority
  SHEET_DOUBTFUL: The vote sheet may mean something else
  SHEET_HIDDEN: The vote sheet has hidden votes
  SHEET_LABEL_MISMATCH: A heading in the vote sheet doesn't fit its question
  TEMPLATE_CONDITION: A condition in the template never changes
  DISSENT_MISMATCH: A dissent doesn't fit the member's vote
  SPEAKER_ABSENT: The speaker was absent
  ATTENDEE_ABSENT: Someone is listed both as attending and as absent
  DUE_BEFORE_MEETING: An action is due before the meeting
  ACTIONS_WITHOUT_DECISION: Action items follow a decision that failed
  FORM_MISMATCH: The form doesn't fit how members took part
  NOT_PRINTED: Something given is in no document
  CORRECTION_DOUBTFUL: The correction may be a mistake
  OUTCOME_RECOUNTED: An outcome differs from the signed version's
  ENCODING_UNCERTAIN: The file's encoding is uncertain
  TEXT_CUT_BY_COMMENT: "Text after # was read as a comment"
  DRAFT_CONVERTED: The draft was converted to .docx
  DRAFT_TRIMMED: Only a part of the draft was taken
  PRKK_TRIMMED: The question's block was cut out of its extract
  PRKK_TEXT_KEPT: Text outside the question's block was kept
  PRKK_SECOND_DECISION: The extract has a second decision
  ANNEX_LEFT_OUT: An annex or a dissent was left out
  DRAFT_STAMP_KEPT: The draft still has its stamp
  DRAFT_LABEL_KEPT: The draft repeats RESOLVED
  APPROVAL_SHEET_KEPT: The draft still has an approval sheet
  DRAFT_TEXT_KEPT: Text after the approval sheet was kept
  REVISIONS_ACCEPTED: Tracked changes were accepted
  COMMENTS_REMOVED: Comments were removed
  HIDDEN_TEXT: The draft has hidden text
  MACROS_REMOVED: Macros were removed
  OUTSIDE_CONTENT_REMOVED: Links that load outside content were removed
  CONTENT_MISSING: A picture, an object or a note is missing from the draft
  EMBEDDED_DOCUMENT: The draft holds a document that only Word shows
  TOO_MANY_LISTS: More lists than Word holds
  TOO_MANY_STYLES: More styles than Word holds
  NOTE_REFERENCES_UNSURE: A reference to a note may show another number
