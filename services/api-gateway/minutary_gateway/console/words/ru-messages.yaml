# The first pair that fits is taken. See translating.py for the blanks.

# Where the fault is
"Question {place}, file {a}: {message}": "Вопрос {place}, файл {a}: {message}"
"Question {place}, {within}: {message}": "Вопрос {place}, {within}: {message}"
"Question {place}: {message}": "Вопрос {place}: {message}"
"The meeting's narrative, file {a}: {message}": "Текст протокола, файл {a}: {message}"
"The meeting's narrative: {message}": "Текст протокола: {message}"
"{place}, line {count}: {message}": "{place}, строка {count}: {message}"
"{place}, entry {count}: {message}": "{place}, запись {count}: {message}"
"{place}, entry {count}, {within}: {message}": "{place}, запись {count}, {within}: {message}"
"{place}: {message}": "{place}: {message}"
"(and {count} more)": "(и ещё ошибок: {count})"
"(the setting is {a})": "(настройка {a})"
'Did you mean "{a}"?': "Возможно, имелось в виду «{a}»?"

# The meeting file
this is required. Add it.: это обязательное поле. Добавьте его.
it is empty. Fill it in or remove it.: поле пустое. Заполните или удалите его.
there is no such key.: такого ключа нет.
Put a space after the colon.: Поставьте пробел после двоеточия.
If this is text cut off by a comma, put the text in quotes.: Если это текст, обрезанный запятой, возьмите его в кавычки.
The keys here are {a}.: "Допустимые ключи: {a}."
"a single value is expected, not a list.": здесь нужно одно значение, а не список.
"a single value is expected, not a set of keys.": здесь нужно одно значение, а не набор ключей.
If it is text, put it between 'single quotes'.: Если это текст, возьмите его в 'одинарные кавычки'.
the key {a} was already given on line {count}. Keep one of the two.: ключ {a} уже задан в строке {count}. Оставьте один.
"{a} is not a date. Write it as 2026-04-18 or 18.04.2026.": "{a} — не дата. Пишите так: 2026-04-18 или 18.04.2026."
"{a} has a time in it. Give the day alone.": "в {a} указано время. Оставьте только дату."
"{a} is not a time of day. Write the local time, as in 14:30.": "{a} — не время. Укажите местное время, например 14:30."
"{a} is not a whole number.": "{a} — не целое число."
"{a} is not a share. Write it as 1/2, 2/3 or 75%.": "{a} — не доля. Пишите так: 1/2, 2/3 или 75%."
"{a} is not one of {b}.": "{a} не подходит. Допустимые значения: {b}."
"{a} can't be read as YAML.": "{a} не читается как YAML."
Indent with spaces, not tabs.: Делайте отступы пробелами, а не табуляцией.
Each key needs a colon and a space after it.: После каждого ключа нужны двоеточие и пробел.
A quotation mark is not closed.: Не закрыта кавычка.
"Between double quotes a backslash is special: write paths with /.": "В двойных кавычках обратная косая черта — особый знак: пишите пути через /."
Check the indentation. If the text has a colon in it, {message}: Проверьте отступы. Если в тексте есть двоеточие, {message}
Check the indentation. If the text starts with a quotation mark or a sign, {message}: Проверьте отступы. Если текст начинается с кавычки или знака, {message}
Close each bracket. If the text has a comma or a bracket in it, {message}: Закройте все скобки. Если в тексте есть запятая или скобка, {message}
'what follows " #" after {a} is a comment. To print it, {message}': "всё, что идёт за « #» после {a}, — комментарий. Чтобы это напечаталось, {message}"
put the whole text between 'single quotes'.: возьмите весь текст в 'одинарные кавычки'.
the file is not UTF-8, and was read as {a}, which gives {b}. If that is wrong, save the file as UTF-8 text.: файл сохранён не в UTF-8 и прочитан как {a}, получилось {b}. Если это неверно, сохраните файл в UTF-8.
this is not plain text in one encoding. Save the file as UTF-8 text.: это не текст в одной кодировке. Сохраните файл в UTF-8.

# Members, questions and votes
the committee has no members. List them.: в комитете нет членов. Перечислите их.
the agenda has no questions. Add one.: в повестке нет вопросов. Добавьте хотя бы один.
there are {a} members but only {count} seats.: "членов комитета: {a}, а мест только {count}."
'nobody has "role: chair", so no chair is named in the documents.': "ни у кого не указано «role: chair», поэтому председатель в документах не назван."
'{a} did not attend. Give "role: chair" to whoever presided.': "{a} — в числе отсутствующих. Укажите «role: chair» у того, кто вёл заседание."
'{a} is the chair already. A question may name its own "chair".': "председатель уже указан: {a}. Для отдельного вопроса можно указать своего в «chair»."
"attended but gave no vote, and so counted absent: {a}.": "присутствовали, но голос не указан, поэтому учтены как отсутствующие: {a}."
there is no tie to decide, so it was not used.: голоса не разделились поровну, поэтому он не учтён.
"{a} has the same number. Give each question a number of its own.": "такой же номер у вопроса {a}. Дайте каждому вопросу свой номер."
a PRKK question needs prkkExtractFileId.: для вопроса ПРКК нужен prkkExtractFileId.
Name its finished extract.: Укажите его готовую выписку.
'only a PRKK question has one. Add "kind: prkk", or name a draft in sourceFileId.': "это поле только для вопросов ПРКК. Добавьте «kind: prkk» или укажите проект решения в sourceFileId."
the draft is already in sourceFileId. Keep one of the two.: проект решения уже указан в sourceFileId. Оставьте что-то одно.
it was decided but has no draft. Name a Word file in sourceFileId, or type a decision.: по вопросу есть итог, но нет проекта решения. Укажите файл Word в sourceFileId или текст в decision.
"it has neither votes nor an outcome. Add votes, or an outcome: adopted, rejected, deferred, withdrawn or noted.": "нет ни голосов, ни итога. Укажите голоса или итог: adopted, rejected, deferred, withdrawn или noted."
'it says "{a}", but the votes give "{b}". Keep one.': указан итог «{a}», а по голосам выходит «{b}». Оставьте что-то одно.
'{a} has "attended: false" and could not {b}. Correct one of the two.': "{a} — в числе отсутствующих («attended: false»), но участвует в этом вопросе. Исправьте одно из двух."
"{a} is not among the members.": "{a} нет среди членов комитета."
Give a member's id or name.: Укажите идентификатор или имя члена комитета.
Correct the name.: Исправьте имя.
"{a} fits several members: {b}. Use the id.": "{a} подходит нескольким членам комитета: {b}. Укажите идентификатор."
this member has two votes. Keep one.: у этого члена комитета два голоса. Оставьте один.
'{a} has "{b}" here and "{c}" in the vote sheet. Keep one.': "{a}: здесь указано «{b}», а в таблице голосов — «{c}». Оставьте что-то одно."
"{a} is in the table twice. Keep one.": "{a} встречается в таблице дважды. Оставьте одну запись."
"{a} is not a question on the agenda.": "вопроса {a} нет в повестке."
"Check its number: a spreadsheet turns 3.10 into 3.1, or a date, unless the cell is text.": "Проверьте номер: если ячейка не текстовая, таблица превращает 3.10 в 3.1 или в дату."

# Folders and zips
'"{a}" is not in the meeting''s folder.': файла «{a}» нет в папке заседания.
it is not in the meeting's folder.: его нет в папке заседания.
'"{a}" was not in the upload.': файла «{a}» не было среди загруженных.
Put it there, or correct its name.: Положите его туда или исправьте имя.
'"{a}" is not inside the meeting''s folder. Put the file there and give its path from that folder, such as drafts/loan.docx.': «{a}» лежит вне папки заседания. Положите файл в неё и укажите путь от этой папки, например drafts/loan.docx.
'"{a}" is larger than the limit of {b}.': "«{a}» больше допустимого размера: {b}."
The upload is larger than the limit of {a}.: "Загрузка больше допустимого размера: {a}."
The folder has both {a} and {b}. Keep one of them.: В папке есть и {a}, и {b}. Оставьте один из них.
This is not a zip file, or it is damaged. Zip the meeting's folder again.: Это не zip-архив, или он повреждён. Упакуйте папку заседания заново.
The body is not a zip. Zip the meeting's folder, and send that file as the body.: Упакуйте папку заседания в zip и загрузите этот файл.
'"{a}" is protected by a password. Make the zip without one.': «{a}» защищён паролем. Создайте архив без пароля.
"The zip holds more than one meeting: {a} and {b}. Zip one.": "Загружено несколько заседаний: {a} и {b}. Загрузите одно."

# Drafts
it is a PDF; give the Word file that it was made from: это PDF; нужен файл Word, из которого он сделан.
it is protected by a password; save a copy without one: он защищён паролем; сохраните копию без пароля.
it is damaged or was cut short; copy or save it again: он повреждён или обрезан; скопируйте или сохраните его заново.
it is damaged ({a}); open it in Word and save it again: он повреждён ({a}); откройте его в Word и сохраните заново.
it is an empty file: это пустой файл.
it is not a Word document, whatever its name says: это не документ Word, несмотря на его имя.
there is nothing in it: в нём ничего нет.
it has tracked changes; accept or reject them in Word: в нём есть непринятые исправления; примите или отклоните их в Word.
it is a .{a} file, and reading one needs LibreOffice, which is not installed. Save it as .docx, or install LibreOffice Writer.: это файл .{a}; чтобы его прочитать, нужен LibreOffice, а он не установлен. Сохраните файл как .docx.
LibreOffice converted it from .{a}; check its look.: LibreOffice преобразовал его из .{a}; проверьте оформление.
"Left out as heading: «{a}» (lines: {b}, words: {c}).": "Опущен заголовок: «{a}» (строк: {b}, слов: {c})."
"Left out as attendance: «{a}» (lines: {b}, words: {c}).": "Опущены сведения о присутствии: «{a}» (строк: {b}, слов: {c})."
"Left out as signatures: «{a}» (lines: {b}, words: {c}).": "Опущены подписи: «{a}» (строк: {b}, слов: {c})."
"Left out as certification: «{a}» (lines: {b}, words: {c}).": "Опущено заверение: «{a}» (строк: {b}, слов: {c})."
"Left out as a draft stamp: «{a}» (lines: {b}, words: {c}).": "Опущена пометка о проекте: «{a}» (строк: {b}, слов: {c})."
"Left out as a repeated label: «{a}» (lines: {b}, words: {c}).": "Опущено повторное слово: «{a}» (строк: {b}, слов: {c})."
"Left out as an approval sheet: «{a}» (lines: {b}, words: {c}).": "Опущен лист согласования: «{a}» (строк: {b}, слов: {c})."
"Left out by the bookmark: «{a}» (lines: {b}, words: {c}, tables: {d}, pictures: {e}).": "Опущено по закладке: «{a}» (строк: {b}, слов: {c}, таблиц: {d}, рисунков: {e})."
"Left out by the patterns in settings.yaml: «{a}» (lines: {b}, words: {c}, tables: {d}, pictures: {e}).": "Опущено по выражениям из settings.yaml: «{a}» (строк: {b}, слов: {c}, таблиц: {d}, рисунков: {e})."
its tracked changes were accepted: исправления в нём приняты.
its comments were removed: примечания из него удалены.
it has hidden text, which stays hidden but travels with the document: в нём есть скрытый текст; он останется скрытым, но попадёт в документ.
its macros were not carried over: его макросы не перенесены.
it loads content from other files or sites; only what was saved in it is shown: он подгружает содержимое из других файлов или с сайтов; показано только то, что в нём сохранено.
a picture, an object or a note that it refers to is missing from it: в нём не хватает рисунка, объекта или сноски, на которые он ссылается.
it holds a web page or another document that only Word shows, so a PDF may lack it; open the file in Word and save it again: в него вложена веб-страница или другой документ, который показывает только Word, и в PDF он может не попасть; откройте файл в Word и сохраните заново.
"the question's block can't be cut out: {message}": "из него не удаётся вырезать текст вопроса: {message}"
nothing shows where the question begins: не видно, где вопрос начинается.
there is nothing under its heading: под заголовком ничего нет.
no signature or certification follows «{a}»: после «{a}» нет ни подписи, ни заверения.
it seems to hold a second question, «{a}»: похоже, в нём есть второй вопрос, «{a}».
"{a} may be a heading or a part of the decision": "{a} может быть и заголовком, и частью решения."
"{a} may or may not be a part of the question": "неясно, относится ли {a} к вопросу."
In Word, select the question's text and add a bookmark named {a} (Insert > Bookmark), or set prkkStart and prkkEnd in the committee type's settings.yaml.: Выделите в Word текст вопроса и добавьте закладку с именем {a} (Вставка > Закладка) или задайте prkkStart и prkkEnd в settings.yaml этого типа комитета.

# Tasks, protocols and the console's own forms
There is no agenda {a}.: Повестки {a} не существует.
There is no protocol {a}.: Протокола {a} не существует.
There is no page {a}.: Страницы {a} не существует.
This address is not one that the console gives out.: Такого адреса в консоли нет.
Version {count} of this protocol is finalized, and the meeting has changed since. Undo the change, or give the meeting {a} correction, with its date and reason.: Версия {count} зафиксирована, а заседание с тех пор изменилось. Отмените изменение или оформите исправление с датой и причиной.
Version {count} is no longer current, so it can't be finalized.: Версия {count} уже не текущая, поэтому зафиксировать её нельзя.
Someone has changed this meeting since you opened it. Open it again.: Пока страница была открыта, заседание кто-то изменил.
This meeting comes from the agenda service. Change it there.: Это заседание ведётся в сервисе повесток. Меняйте его там.
You have no right to this committee. Ask your administrator for it.: У вас нет прав на этот комитет.
You have no right to any committee. Ask your administrator for one.: У вас нет прав ни на один комитет.
Only the caller who submitted a task may see it.: Задачу видит только тот, кто её запустил.
A system that Minutary depends on is unavailable. Try again shortly.: Недоступна одна из систем, от которых зависит Minutary.
The disk is full. Free some space and try again.: На диске нет места. Освободите его и повторите.
No file was chosen. Choose the meeting's folder, or its zip.: Файл не выбран. Выберите папку заседания или её архив.
No file was chosen. Choose the new draft.: Файл не выбран. Выберите новый проект решения.
A correction needs its reason.: Укажите причину исправления.
"An agenda's id is a UUID: 32 letters and digits in five groups.": "Идентификатор повестки — это UUID: 32 буквы и цифры в пяти группах."
The form's token is not this browser's.: Форма была открыта в другом сеансе браузера.
This is not one of the gateway's API keys.: Такого ключа API нет.
This sign-in took too long, or began in another browser.: Вход занял слишком много времени или был начат в другом браузере.
The provider refused the sign-in ({a}).: Служба входа отказала ({a}).
