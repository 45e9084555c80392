"""What a client does with a meeting, and what a test then wants to know."""

from tests.support.meetings import text_in

PATIENCE = 120


class Agenda:
    def __init__(self, system, folder):
        self.system, self.client, self.folder = system, system.client, folder
        self.id = self.client.upload(folder.save()).agenda_id

    def upload(self):
        self.client.upload(self.folder.save(), self.id)
        return self

    def submit(self):
        return self.client.submit(self.id)

    def wait(self, task_id):
        return self.client.wait(task_id, PATIENCE)

    def run(self):
        return self.wait(self.submit())

    def generate(self):
        """The record, and the numbers of the questions that this run made anew."""
        task = self.run()
        assert task.status == "COMPLETED", task.error_message
        remade = [each.number for each in self.client.questions(task.task_id) if not each.reused]
        return self.client.record(task.protocol_id), remade

    def text(self, record, number=None):
        file, protocol_id = self.folder.path.parent / "download.docx", record.protocol_id
        if number:
            return text_in(self.client.download_extract(protocol_id, number, file))
        return text_in(self.client.download_protocol(protocol_id, file))

    def extracts(self, where="active"):
        """The question of each extract row."""
        query = f"SELECT question_key FROM extracts WHERE agenda_id = '{self.id.hex}' AND {where}"
        return sorted(key for (key,) in self.system.sql(query))

    def saves(self, task_id):
        """What the task saved in the file store, such as `extract.docx`."""
        saved = [each.subject for each in self.client.journal(task_id) if each.action == "save"]
        return [key.rpartition("-")[2] for key in saved if key]
