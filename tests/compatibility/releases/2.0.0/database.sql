SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.action_statuses (
    action_id uuid NOT NULL,
    agenda_id uuid NOT NULL,
    status text NOT NULL,
    note text,
    closed_by text,
    closed_at timestamp with time zone
);
CREATE TABLE public.actions (
    id bigint NOT NULL,
    base bigint NOT NULL,
    action_id uuid NOT NULL,
    record_id text NOT NULL,
    number text NOT NULL,
    text text NOT NULL,
    owners json NOT NULL,
    owner_words text NOT NULL,
    due text,
    due_day date NOT NULL
);
CREATE TABLE public.agendas (
    id uuid NOT NULL,
    committee_type text,
    heading json,
    revision integer NOT NULL,
    sequence integer NOT NULL,
    extracts_sequence integer NOT NULL,
    protocol_sequence integer NOT NULL,
    protocol_id uuid,
    signed_id uuid,
    updated_at timestamp with time zone NOT NULL,
    held_on date,
    words text,
    number_key text,
    unfinished boolean,
    content text,
    protocol_content text
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.decision_terms (
    id bigint NOT NULL,
    terms tsvector NOT NULL
);
CREATE TABLE public.decisions (
    id bigint NOT NULL,
    base bigint NOT NULL,
    number text NOT NULL,
    title text NOT NULL,
    outcome text NOT NULL,
    text text NOT NULL,
    digest text NOT NULL
);
CREATE TABLE public.ended_sessions (
    id text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.extracts (
    id uuid NOT NULL,
    agenda_id uuid NOT NULL,
    question_key text NOT NULL,
    type text NOT NULL,
    fingerprint text NOT NULL,
    piece text NOT NULL,
    active boolean NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.founding (
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.journal (
    id bigint NOT NULL,
    task_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    system text NOT NULL,
    action text NOT NULL,
    subject text,
    result text NOT NULL,
    duration_ms double precision
);
CREATE SEQUENCE public.journal_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.journal_id_seq OWNED BY public.journal.id;
CREATE TABLE public.kept_files (
    key text NOT NULL
);
CREATE TABLE public.link_uses (
    id bigint NOT NULL,
    link_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    result text NOT NULL
);
CREATE SEQUENCE public.link_uses_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.link_uses_id_seq OWNED BY public.link_uses.id;
CREATE TABLE public.links (
    link_id uuid NOT NULL,
    secret_sha256 text NOT NULL,
    protocol_id uuid NOT NULL,
    questions json NOT NULL,
    audience text NOT NULL,
    recipient text,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    revoked_by text,
    revoked_at timestamp with time zone
);
CREATE TABLE public.lost_files (
    key text NOT NULL
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    task_id uuid NOT NULL,
    topic text NOT NULL,
    key bytea NOT NULL,
    headers json NOT NULL,
    body bytea NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.pdfs (
    agenda_id uuid NOT NULL,
    word_sha256 text NOT NULL,
    file_key text NOT NULL,
    file_sha256 text NOT NULL,
    size bigint NOT NULL,
    warnings json NOT NULL,
    signed boolean NOT NULL
);
CREATE TABLE public.protocols (
    protocol_id uuid NOT NULL,
    agenda_id uuid NOT NULL,
    version integer NOT NULL,
    committee_type text NOT NULL,
    edition text NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    finalized_by text,
    finalized_at timestamp with time zone,
    heading json,
    held_on date,
    words text
);
CREATE TABLE public.purged_tasks (
    id uuid NOT NULL,
    purged_at timestamp with time zone NOT NULL
);
CREATE TABLE public.registered_versions (
    base bigint NOT NULL,
    protocol_id uuid NOT NULL,
    agenda_id uuid NOT NULL,
    committee_type text NOT NULL,
    committee text NOT NULL,
    meeting_number text NOT NULL,
    date date NOT NULL,
    is_partial boolean NOT NULL
);
CREATE TABLE public.revisions (
    agenda_id uuid NOT NULL,
    number integer NOT NULL,
    file_key text NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    file_sha256 text,
    sequence integer,
    content text,
    heading json,
    changes json,
    changes_total integer,
    restored_from integer
);
CREATE TABLE public.signature_files (
    protocol_id uuid NOT NULL,
    number integer NOT NULL,
    name text NOT NULL,
    file_key text NOT NULL,
    file_sha256 text NOT NULL,
    signatures json NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.stray_files (
    key text NOT NULL
);
CREATE TABLE public.sweeps (
    finished_at timestamp with time zone NOT NULL
);
CREATE TABLE public.task_questions (
    task_id uuid NOT NULL,
    "position" integer NOT NULL,
    question_key text NOT NULL,
    number text NOT NULL,
    prkk boolean NOT NULL,
    corrected boolean NOT NULL,
    fingerprint text NOT NULL,
    content_fingerprint text NOT NULL,
    turn integer,
    reused boolean NOT NULL,
    extract_id uuid,
    piece text
);
CREATE TABLE public.tasks (
    id uuid NOT NULL,
    agenda_id uuid NOT NULL,
    status text NOT NULL,
    phase text NOT NULL,
    created_by text NOT NULL,
    committees json,
    committee_type text,
    idempotency_key text,
    questions_total integer NOT NULL,
    questions_done integer NOT NULL,
    protocol_id uuid,
    problem text,
    trace json NOT NULL,
    saga text,
    wake_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    completed_at timestamp with time zone
);
CREATE TABLE public.work (
    task_id uuid NOT NULL,
    step text NOT NULL,
    attempt integer NOT NULL,
    claims integer NOT NULL,
    available_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.journal ALTER COLUMN id SET DEFAULT nextval('public.journal_id_seq'::regclass);
ALTER TABLE ONLY public.link_uses ALTER COLUMN id SET DEFAULT nextval('public.link_uses_id_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.action_statuses VALUES ('5c9231cc-c49b-5663-a0e1-71ae3679643d', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', 'done', 'In May', 'local', '2026-12-31 00:03:43.727136+00');
INSERT INTO public.actions VALUES (1626748361525690368, 1626748361525690368, '5c9231cc-c49b-5663-a0e1-71ae3679643d', '5c9231cc-c49b-5663-a0e1-71ae3679643d', '2', 'Собрать предложения трёх подрядчиков', '["\u0412\u043e\u0440\u043e\u043d\u0446\u043e\u0432 \u0418.\u0410."]', ' воронцов и а ', 'в течение месяца', 'infinity');
INSERT INTO public.agendas VALUES ('2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', 'default', '{"organization": "\u0422\u0421\u0416 \u00ab\u041a\u043b\u0435\u043d\u043e\u0432\u0430\u044f, 7\u00bb", "committee": "\u041e\u0431\u0449\u0435\u0435 \u0441\u043e\u0431\u0440\u0430\u043d\u0438\u0435 \u0441\u043e\u0431\u0441\u0442\u0432\u0435\u043d\u043d\u0438\u043a\u043e\u0432 \u043f\u043e\u043c\u0435\u0449\u0435\u043d\u0438\u0439", "number": "1/2026", "date": "2026-05-23", "questions": 5}', 1, 1, 1, 1, '05e0a8a3-9b71-40bd-b70d-cdb0cea13be8', '05e0a8a3-9b71-40bd-b70d-cdb0cea13be8', '2026-12-31 00:03:42.786473+00', '2026-05-23', 'тсж «кленовая, 7» общее собрание собственников помещений 1/2026 2026-05-23 23.05.2026 об утверждении сметы на 2026 год о капитальном ремонте кровли об установке шлагбаума о выборах правления о вознаграждении председателя правления', 'fb2e9c565c894165f5854caf6d0eebbaee7c8f827933708ff4a876161ba5c90e', false, 'e78cf1c97ae2159903b0139180785786b212b4d500eee1210d474d09acb447f3', 'e78cf1c97ae2159903b0139180785786b212b4d500eee1210d474d09acb447f3');
INSERT INTO public.agendas VALUES ('b58e2769-4b84-4946-8a65-208e0db3e900', 'finance', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', 3, 4, 1, 1, '25818901-93a3-41ef-a349-2e691182f681', '25818901-93a3-41ef-a349-2e691182f681', '2026-12-31 00:03:45.56466+00', '2026-04-18', 'harbour works ltd finance committee 7 2026-04-18 18.04.2026 crane 1 crane 2 crane 3 loan', '01073fcad9d13f4cbfccce087fa56cff468748c541ff8beb56339833cb557d20', false, '40d401017f9bcc218f5ef58766dd5ed467aacf7f94181b863beeffd46306f119', '880d574a0808571e8fe0d9a778867bcb4e38904f7c93d73915f4047a90550dc7');
INSERT INTO public.alembic_version VALUES ('0005');
INSERT INTO public.decision_terms VALUES (1626748361525952507, '''000'' ''15'' ''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''в'' ''вознагражд'' ''месяц'' ''о'' ''правл'' ''председател'' ''рубл'' ''уст''');
INSERT INTO public.decision_terms VALUES (1626748361525952508, '''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''аг'' ''выбор'' ''лебед'' ''николаевн'' ''нин'' ''о'' ''ольг'' ''петровн'' ''правл'' ''семенович'' ''фрол'' ''юр''');
INSERT INTO public.decision_terms VALUES (1626748361525952509, '''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome20cd938a2ea6'' ''§type37a8eec1ce19'' ''во'' ''въезд'' ''двор'' ''на'' ''об'' ''уст'' ''установк'' ''шлагбаум''');
INSERT INTO public.decision_terms VALUES (1626748361525952510, '''000'' ''200'' ''2026'' ''30'' ''4'' ''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''акт'' ''в'' ''г'' ''год'' ''договор'' ''дом'' ''и'' ''источник'' ''капитальн'' ''кровл'' ''о'' ''оконч'' ''подпис'' ''подряд'' ''правл'' ''предельн'' ''председател'' ''приемк'' ''провест'' ''работ'' ''ремонт'' ''рубл'' ''сентябр'' ''специальн'' ''срк'' ''стоимост'' ''счет'' ''уполномоч'' ''финансир'' ''фонд''');
INSERT INTO public.decision_terms VALUES (1626748361525952511, '''2026'' ''38'' ''50'' ''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''в'' ''год'' ''доход'' ''за'' ''и'' ''имуществ'' ''квадратн'' ''месяц'' ''метр'' ''на'' ''об'' ''общ'' ''плат'' ''размер'' ''расход'' ''рубл'' ''смет'' ''содерж'' ''утверд'' ''утвержд''');
INSERT INTO public.decision_terms VALUES (1626671170499903484, '''a'' ''by'' ''extend'' ''loan'' ''the'' ''year'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome3c4623849a49'' ''§typeeab762a03fd9''');
INSERT INTO public.decision_terms VALUES (1626671170499903485, '''3'' ''approv'' ''crane'' ''of'' ''purchas'' ''the'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome5d4686f6ad6a'' ''§typeeab762a03fd9''');
INSERT INTO public.decision_terms VALUES (1626671170499903486, '''2'' ''approv'' ''crane'' ''of'' ''purchas'' ''the'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome5d4686f6ad6a'' ''§typeeab762a03fd9''');
INSERT INTO public.decision_terms VALUES (1626671170499903487, '''1'' ''approv'' ''crane'' ''of'' ''purchas'' ''the'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome5d4686f6ad6a'' ''§typeeab762a03fd9''');
INSERT INTO public.decisions VALUES (1626748361525952507, 1626748361525690368, '5', 'О вознаграждении председателя правления', 'adopted', 'Установить председателю правления вознаграждение 15 000 рублей в месяц.', '3619af042768e61583954276248c4ffc58786b268e3dda8fc19ffb416521a346');
INSERT INTO public.decisions VALUES (1626748361525952508, 1626748361525690368, '4', 'О выборах правления', 'adopted', 'Агеева Нина Петровна
Лебедева Ольга Николаевна
Фролов Юрий Семёнович', '5d73bee7f8c1bb7dd426721b61cc832ce7739e568fc6545c6f0b9f77d730fca9');
INSERT INTO public.decisions VALUES (1626748361525952509, 1626748361525690368, '3', 'Об установке шлагбаума', 'rejected', 'Установить шлагбаум на въезде во двор.', 'fb67f0f5f1348a79d73b094b84a1ee1dccc66911602060ee24685423e87d4727');
INSERT INTO public.decisions VALUES (1626748361525952510, 1626748361525690368, '2', 'О капитальном ремонте кровли', 'adopted', 'Провести в 2026 году капитальный ремонт кровли дома:
предельная стоимость работ — 4 200 000 рублей;
источник финансирования — специальный счёт фонда капитального ремонта;
срок окончания работ — 30 сентября 2026 г.
Уполномочить председателя правления подписать договор подряда и акты приёмки.', '79e847657d389cd9ef26c129348fbb8e31ca0611f94882c0bf8133b03f049f1e');
INSERT INTO public.decisions VALUES (1626748361525952511, 1626748361525690368, '1', 'Об утверждении сметы на 2026 год', 'adopted', 'Утвердить смету доходов и расходов на 2026 год и плату за содержание общего имущества в размере 38,50 рубля за квадратный метр в месяц.', '4b8ed0353683fbd9d539a23036c81c0a1033dbde899b2c35a740487c6683e710');
INSERT INTO public.decisions VALUES (1626671170499903484, 1626671170499641344, '4', 'Loan', 'external', 'Extend the loan by a year.', '82a0b54034ca257c33a930ac608baa305c9c454d8e900301edf53956546b0978');
INSERT INTO public.decisions VALUES (1626671170499903485, 1626671170499641344, '3', 'Crane 3', 'adopted', 'Approve the purchase of crane 3.', '999916312482eda26b902549250aa766a479e478dab1fd37cda2e37f850510f3');
INSERT INTO public.decisions VALUES (1626671170499903486, 1626671170499641344, '2', 'Crane 2', 'adopted', 'Approve the purchase of crane 2.', 'f7337065a360625e2c19284ffd6d7feec25bed8f11ad401ca60ebb845e2ce081');
INSERT INTO public.decisions VALUES (1626671170499903487, 1626671170499641344, '1', 'Crane 1', 'adopted', 'Approve the purchase of crane 1.', 'd5e30410fc3ce2424fd595efb581bc761422c54d6c3e9749b3c2beb2214f7f8b');
INSERT INTO public.extracts VALUES ('034acb37-89e9-4583-b744-b7e71f758cd3', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', '1', 'SIMPLE', '3d84c04258e03ac27f47b4021dfae9b3f4e535a342204f3f2025bd1bb6077d3e', '{"extractKey":"minutary/2026-12-31/8a62b1290932a150231e150c2e212295-extract.docx","blockKey":"minutary/2026-12-31/064ea67db1b30ccc377d2729bfbc7d8a-block.bin","warnings":[],"extractSha256":"7559d2e8704d66489eb23033148c9cfd76c1685f3a28acfd2c58378e7ff18bde","blockSha256":"773e57e1d013d1e5a76fb1519ba09bc8766f708a1fdcb5c3177b6c92842d57ff"}', true, '2026-12-31 00:03:42.33233+00');
INSERT INTO public.extracts VALUES ('e844c6de-516e-4034-804b-5cb096eccdca', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', '2', 'SIMPLE', 'dbfa8aa41b88b5ca156908020545c932fe13a6ec2c5dd61d110287bdf3e590ce', '{"extractKey":"minutary/2026-12-31/b5c802e67655be1bb1d1404cd9ab738e-extract.docx","blockKey":"minutary/2026-12-31/9b6dea0eb0e52a2b988dad941beb8f72-block.bin","warnings":[],"extractSha256":"a6a4941d2d808a95f374b0d68c8a788d2b76c93937fd511f663c0aff8f9c313f","blockSha256":"8eed1c528788ab0da94ba2699783bdc8559b2853acc499f8d95b645d2c50acd3"}', true, '2026-12-31 00:03:42.33233+00');
INSERT INTO public.extracts VALUES ('5d7c1491-8453-4de1-bb4d-d9473e65fc64', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', '3', 'SIMPLE', '8022fd2d1b2f346118265f26658dd5ca73c46029531f97ea1a41bdbc94e9959e', '{"extractKey":"minutary/2026-12-31/ea5777dc46441a3ce9de1d4c9642761e-extract.docx","blockKey":"minutary/2026-12-31/edd264cad0f6472c945daddad1e62d7c-block.bin","warnings":[],"extractSha256":"fe910cee4ec5560ccd7b37b2b167ec16f0d5fa984f6b2ef861589cc64d1bce39","blockSha256":"15f00bc5a6adc1a66a984d5a9ee43cf2d9d9ff6f0aa61645db8d5d0216dc4190"}', true, '2026-12-31 00:03:42.33233+00');
INSERT INTO public.extracts VALUES ('eaac6079-3553-43e8-88db-7661a7541094', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', '4', 'SIMPLE', 'c3289a41f3f02edbf1562c027dd349fd0c098ec653a93b58780f312ea164b29c', '{"extractKey":"minutary/2026-12-31/e6d583a982fcd621466b48cba06f5804-extract.docx","blockKey":"minutary/2026-12-31/781a36bd1b7af9d22e40f4af328480b3-block.bin","warnings":[],"extractSha256":"f7bb12475ff7a5634b42cb41112f3b82d0fb9acae840338f9155f230d10525d0","blockSha256":"125c8d23be208d9e2e8d5a3424770031b87eed1ec19816172e55fe736071429d"}', true, '2026-12-31 00:03:42.33233+00');
INSERT INTO public.extracts VALUES ('b3bd9e3c-3fe2-45c3-b3ab-e62ec27007c5', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', '5', 'SIMPLE', 'aa17395368ac0425a7ff2ba0989563c6b218d796fca191f11735d7e9a5d11079', '{"extractKey":"minutary/2026-12-31/d8e708933582431a42bf7be94d5fa5eb-extract.docx","blockKey":"minutary/2026-12-31/4d9a08bca59ed9ec8e24535c93502163-block.bin","warnings":[],"extractSha256":"63398e65bf2054b82dd7752f2b1b6372d9f0c8c68a2b7055ec1e27da3bd1917a","blockSha256":"9c21ae3ca01bd8e186b61247e53259b063fe0be1f829059532a80b0ee0976ec1"}', true, '2026-12-31 00:03:42.33233+00');
INSERT INTO public.extracts VALUES ('f1094b77-9fe1-4434-9c1a-255ac1649aed', 'b58e2769-4b84-4946-8a65-208e0db3e900', '1', 'SIMPLE', 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '{"extractKey":"minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx","blockKey":"minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}', true, '2026-12-31 00:03:44.347861+00');
INSERT INTO public.extracts VALUES ('e44a8749-eada-44ba-9efa-ba5edca20dbe', 'b58e2769-4b84-4946-8a65-208e0db3e900', '2', 'SIMPLE', 'f122b64db78f3692a945aa878e59ce5dff0b256940028bf74a6ff604ff23ee36', '{"extractKey":"minutary/2026-12-31/f1f9c8cba19223d202fc2f4ca4d5f12d-extract.docx","blockKey":"minutary/2026-12-31/4fbbb2221c3c5522ded3cdb4d1c0123b-block.bin","warnings":[],"extractSha256":"66ddc2873280f85f499257841e203bb889b4a0bcd10da1be993df20edfddfdba","blockSha256":"34b9c290ac8ce1bcb48884c3059c642029a892f5f9c44e0b6b1deb4d74e1fa4d"}', true, '2026-12-31 00:03:44.347861+00');
INSERT INTO public.extracts VALUES ('b856a0c3-3395-49e0-aab0-c06539bf849f', 'b58e2769-4b84-4946-8a65-208e0db3e900', '3', 'SIMPLE', '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '{"extractKey":"minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx","blockKey":"minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}', true, '2026-12-31 00:03:44.347861+00');
INSERT INTO public.founding VALUES ('2026-12-31 00:03:31.269507+00');
INSERT INTO public.journal VALUES (1, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.215152+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (2, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.513986+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (3, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.513986+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (4, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.617379+00', 'file-store', 'load', 'minutary/2026-12-31/9cf51f79befac920dd6a054176658fa8-revision.json', 'ok', 82.2);
INSERT INTO public.journal VALUES (5, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.723554+00', 'file-store', 'load', 'minutary/2026-12-31/6a88d3a82855a3a9711334bd48619f3d-source.docx', 'ok', 2.1);
INSERT INTO public.journal VALUES (6, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.859237+00', 'file-store', 'save', 'minutary/2026-12-31/577b1f3e85c4c73f4f5a24255b400f96-templates.zip', 'ok', 2);
INSERT INTO public.journal VALUES (7, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.872489+00', 'file-store', 'save', 'minutary/2026-12-31/337f28d72979ce7242ab48b004b631b5-snapshot.json', 'ok', 3.6);
INSERT INTO public.journal VALUES (8, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.885042+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (9, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.013109+00', 'file-store', 'load', 'minutary/2026-12-31/729a7838dcaffc0a4140b27e12ea4744-source.docx', 'ok', 0.9);
INSERT INTO public.journal VALUES (10, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.206714+00', 'file-store', 'save', 'minutary/2026-12-31/b5c802e67655be1bb1d1404cd9ab738e-extract.docx', 'ok', 13.9);
INSERT INTO public.journal VALUES (11, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.206784+00', 'file-store', 'save', 'minutary/2026-12-31/9b6dea0eb0e52a2b988dad941beb8f72-block.bin', 'ok', 14);
INSERT INTO public.journal VALUES (12, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.133753+00', 'file-store', 'save', 'minutary/2026-12-31/d8e708933582431a42bf7be94d5fa5eb-extract.docx', 'ok', 17.3);
INSERT INTO public.journal VALUES (13, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.133845+00', 'file-store', 'save', 'minutary/2026-12-31/4d9a08bca59ed9ec8e24535c93502163-block.bin', 'ok', 17.7);
INSERT INTO public.journal VALUES (14, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.151725+00', 'file-store', 'save', 'minutary/2026-12-31/8a62b1290932a150231e150c2e212295-extract.docx', 'ok', 23.7);
INSERT INTO public.journal VALUES (15, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.151799+00', 'file-store', 'save', 'minutary/2026-12-31/064ea67db1b30ccc377d2729bfbc7d8a-block.bin', 'ok', 23.8);
INSERT INTO public.journal VALUES (16, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.166012+00', 'file-store', 'save', 'minutary/2026-12-31/ea5777dc46441a3ce9de1d4c9642761e-extract.docx', 'ok', 16.7);
INSERT INTO public.journal VALUES (17, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.166091+00', 'file-store', 'save', 'minutary/2026-12-31/edd264cad0f6472c945daddad1e62d7c-block.bin', 'ok', 16.7);
INSERT INTO public.journal VALUES (18, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.969468+00', 'file-store', 'load', 'minutary/2026-12-31/337f28d72979ce7242ab48b004b631b5-snapshot.json', 'ok', 28.7);
INSERT INTO public.journal VALUES (19, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:41.998696+00', 'file-store', 'load', 'minutary/2026-12-31/577b1f3e85c4c73f4f5a24255b400f96-templates.zip', 'ok', 0.9);
INSERT INTO public.journal VALUES (20, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.169845+00', 'file-store', 'save', 'minutary/2026-12-31/e6d583a982fcd621466b48cba06f5804-extract.docx', 'ok', 20.8);
INSERT INTO public.journal VALUES (21, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.169932+00', 'file-store', 'save', 'minutary/2026-12-31/781a36bd1b7af9d22e40f4af328480b3-block.bin', 'ok', 20.8);
INSERT INTO public.journal VALUES (22, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.320977+00', 'task', 'phase', NULL, 'assembling', NULL);
INSERT INTO public.journal VALUES (23, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.379594+00', 'file-store', 'load', 'minutary/2026-12-31/337f28d72979ce7242ab48b004b631b5-snapshot.json', 'ok', 3);
INSERT INTO public.journal VALUES (24, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.382645+00', 'file-store', 'load', 'minutary/2026-12-31/577b1f3e85c4c73f4f5a24255b400f96-templates.zip', 'ok', 2);
INSERT INTO public.journal VALUES (25, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.386906+00', 'file-store', 'load', 'minutary/2026-12-31/064ea67db1b30ccc377d2729bfbc7d8a-block.bin', 'ok', 1);
INSERT INTO public.journal VALUES (26, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.38707+00', 'file-store', 'load', 'minutary/2026-12-31/9b6dea0eb0e52a2b988dad941beb8f72-block.bin', 'ok', 1);
INSERT INTO public.journal VALUES (27, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.387125+00', 'file-store', 'load', 'minutary/2026-12-31/edd264cad0f6472c945daddad1e62d7c-block.bin', 'ok', 1);
INSERT INTO public.journal VALUES (28, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.387162+00', 'file-store', 'load', 'minutary/2026-12-31/781a36bd1b7af9d22e40f4af328480b3-block.bin', 'ok', 1);
INSERT INTO public.journal VALUES (29, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.387232+00', 'file-store', 'load', 'minutary/2026-12-31/4d9a08bca59ed9ec8e24535c93502163-block.bin', 'ok', 1);
INSERT INTO public.journal VALUES (30, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.55374+00', 'file-store', 'save', 'minutary/2026-12-31/5bdce3aa286eeb55949eca564c0df985-protocol.docx', 'ok', 3.6);
INSERT INTO public.journal VALUES (31, '5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2026-12-31 00:03:42.577648+00', 'task', 'status', NULL, 'COMPLETED', NULL);
INSERT INTO public.journal VALUES (32, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:43.998683+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (33, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.030181+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (34, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.030181+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (35, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.065888+00', 'file-store', 'load', 'minutary/2026-12-31/c91d4b2000d0c790f5db4d2ca05c9cea-revision.json', 'ok', 2.1);
INSERT INTO public.journal VALUES (36, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.101746+00', 'file-store', 'save', 'minutary/2026-12-31/bdd42e414d6b8e73c4348bc63ce31bbe-templates.zip', 'ok', 1.7);
INSERT INTO public.journal VALUES (37, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.110106+00', 'file-store', 'save', 'minutary/2026-12-31/2f34b550f3175e770ceadad2a7de4828-snapshot.json', 'ok', 1.2);
INSERT INTO public.journal VALUES (38, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.114227+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (39, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.163806+00', 'file-store', 'load', 'minutary/2026-12-31/679f7d733d2f6fe5c78f85cfa2abb337-source.docx', 'ok', 1.9);
INSERT INTO public.journal VALUES (40, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.286733+00', 'file-store', 'save', 'minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx', 'ok', 3.7);
INSERT INTO public.journal VALUES (41, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.286802+00', 'file-store', 'save', 'minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin', 'ok', 3.7);
INSERT INTO public.journal VALUES (42, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.155755+00', 'file-store', 'load', 'minutary/2026-12-31/2f34b550f3175e770ceadad2a7de4828-snapshot.json', 'ok', 3.3);
INSERT INTO public.journal VALUES (43, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.159103+00', 'file-store', 'load', 'minutary/2026-12-31/bdd42e414d6b8e73c4348bc63ce31bbe-templates.zip', 'ok', 1);
INSERT INTO public.journal VALUES (44, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.161243+00', 'file-store', 'load', 'minutary/2026-12-31/69c93b15b1a26f81bc50244476c2827c-source.docx', 'ok', 4.1);
INSERT INTO public.journal VALUES (45, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.273008+00', 'file-store', 'save', 'minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx', 'ok', 13.6);
INSERT INTO public.journal VALUES (46, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.27312+00', 'file-store', 'save', 'minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin', 'ok', 13.6);
INSERT INTO public.journal VALUES (47, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.161402+00', 'file-store', 'load', 'minutary/2026-12-31/65496431b7e9c068d55dcf2993f3575c-source.docx', 'ok', 4.2);
INSERT INTO public.journal VALUES (48, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.284322+00', 'file-store', 'save', 'minutary/2026-12-31/f1f9c8cba19223d202fc2f4ca4d5f12d-extract.docx', 'ok', 6);
INSERT INTO public.journal VALUES (49, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.284388+00', 'file-store', 'save', 'minutary/2026-12-31/4fbbb2221c3c5522ded3cdb4d1c0123b-block.bin', 'ok', 6);
INSERT INTO public.journal VALUES (50, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.338424+00', 'task', 'phase', NULL, 'shortening', NULL);
INSERT INTO public.journal VALUES (51, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.382561+00', 'file-store', 'load', 'minutary/2026-12-31/2f34b550f3175e770ceadad2a7de4828-snapshot.json', 'ok', 3);
INSERT INTO public.journal VALUES (52, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.385678+00', 'file-store', 'load', 'minutary/2026-12-31/bdd42e414d6b8e73c4348bc63ce31bbe-templates.zip', 'ok', 4.7);
INSERT INTO public.journal VALUES (53, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.395513+00', 'file-store', 'load', 'minutary/2026-12-31/427f012259c9907bd4588c0a07eab255-source.docx', 'ok', 0.3);
INSERT INTO public.journal VALUES (54, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.486168+00', 'file-store', 'save', 'minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx', 'ok', 2.4);
INSERT INTO public.journal VALUES (55, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.486245+00', 'file-store', 'save', 'minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin', 'ok', 2.6);
INSERT INTO public.journal VALUES (56, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.494014+00', 'task', 'phase', NULL, 'assembling', NULL);
INSERT INTO public.journal VALUES (57, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.520017+00', 'file-store', 'load', 'minutary/2026-12-31/2f34b550f3175e770ceadad2a7de4828-snapshot.json', 'ok', 0.6);
INSERT INTO public.journal VALUES (65, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.779668+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (58, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.520664+00', 'file-store', 'load', 'minutary/2026-12-31/bdd42e414d6b8e73c4348bc63ce31bbe-templates.zip', 'ok', 0.3);
INSERT INTO public.journal VALUES (59, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.521637+00', 'file-store', 'load', 'minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin', 'ok', 0.6);
INSERT INTO public.journal VALUES (60, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.52174+00', 'file-store', 'load', 'minutary/2026-12-31/4fbbb2221c3c5522ded3cdb4d1c0123b-block.bin', 'ok', 0.6);
INSERT INTO public.journal VALUES (61, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.521784+00', 'file-store', 'load', 'minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin', 'ok', 0.6);
INSERT INTO public.journal VALUES (62, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.52186+00', 'file-store', 'load', 'minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin', 'ok', 0.6);
INSERT INTO public.journal VALUES (63, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.560307+00', 'file-store', 'save', 'minutary/2026-12-31/4b8a6ddd6c140eda7423b316ecb3b047-protocol.docx', 'ok', 7.2);
INSERT INTO public.journal VALUES (64, '7ad386c9-660c-4a98-ba70-4e70d083b219', '2026-12-31 00:03:44.571079+00', 'task', 'status', NULL, 'COMPLETED', NULL);
INSERT INTO public.journal VALUES (66, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.81715+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (67, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.81715+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (78, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:45.039022+00', 'file-store', 'load', 'minutary/2026-12-31/adda7d93648e4f022a7333ead4c59101-snapshot.json', 'ok', 2.9);
INSERT INTO public.journal VALUES (79, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:45.04202+00', 'file-store', 'load', 'minutary/2026-12-31/d1c7fbc3aba26a34351255aeaefce693-templates.zip', 'ok', 0.3);
INSERT INTO public.journal VALUES (80, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:45.045613+00', 'file-store', 'load', 'minutary/2026-12-31/0a6216236bcef990726edc4156504a5c-source.docx', 'ok', 1.6);
INSERT INTO public.journal VALUES (81, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:45.075837+00', 'task', 'status', NULL, 'FAILED', NULL);
INSERT INTO public.journal VALUES (84, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.458097+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (85, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.458097+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (98, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.572364+00', 'file-store', 'load', 'minutary/2026-12-31/481f8bb2e7ebaf2e734d87cb11f9c45c-revision.json', 'ok', 15.3);
INSERT INTO public.journal VALUES (99, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.630378+00', 'file-store', 'save', 'minutary/2026-12-31/937f1377bd2b9a4095cd1937cfb64778-templates.zip', 'ok', 8.7);
INSERT INTO public.journal VALUES (100, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.646356+00', 'file-store', 'load', 'minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx', 'ok', 2.4);
INSERT INTO public.journal VALUES (101, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.646399+00', 'file-store', 'load', 'minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin', 'ok', 2.4);
INSERT INTO public.journal VALUES (102, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.646415+00', 'file-store', 'load', 'minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx', 'ok', 2.4);
INSERT INTO public.journal VALUES (103, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.646429+00', 'file-store', 'load', 'minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin', 'ok', 2.4);
INSERT INTO public.journal VALUES (104, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.646443+00', 'file-store', 'load', 'minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx', 'ok', 2.5);
INSERT INTO public.journal VALUES (105, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.646456+00', 'file-store', 'load', 'minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin', 'ok', 2.5);
INSERT INTO public.journal VALUES (106, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.649443+00', 'file-store', 'save', 'minutary/2026-12-31/ed2e9edf436dd1527a901e467f8a8db5-snapshot.json', 'ok', 6.2);
INSERT INTO public.journal VALUES (107, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.6599+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (68, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.90048+00', 'file-store', 'load', 'minutary/2026-12-31/63d9d288df4214243743d4f63e12056d-revision.json', 'ok', 1.7);
INSERT INTO public.journal VALUES (69, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.937854+00', 'file-store', 'save', 'minutary/2026-12-31/d1c7fbc3aba26a34351255aeaefce693-templates.zip', 'ok', 8.6);
INSERT INTO public.journal VALUES (70, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.954312+00', 'file-store', 'load', 'minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx', 'ok', 3.6);
INSERT INTO public.journal VALUES (71, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.954362+00', 'file-store', 'load', 'minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin', 'ok', 3.7);
INSERT INTO public.journal VALUES (72, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.954397+00', 'file-store', 'load', 'minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx', 'ok', 3.7);
INSERT INTO public.journal VALUES (73, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.95441+00', 'file-store', 'load', 'minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin', 'ok', 3.7);
INSERT INTO public.journal VALUES (74, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.954422+00', 'file-store', 'load', 'minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx', 'ok', 3.7);
INSERT INTO public.journal VALUES (75, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.954446+00', 'file-store', 'load', 'minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin', 'ok', 3.7);
INSERT INTO public.journal VALUES (76, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.958745+00', 'file-store', 'save', 'minutary/2026-12-31/adda7d93648e4f022a7333ead4c59101-snapshot.json', 'ok', 17.2);
INSERT INTO public.journal VALUES (77, 'e3c91f1e-dca0-4cff-963b-12f8509fd2b0', '2026-12-31 00:03:44.978552+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (82, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.424057+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (108, '54dbc360-2cf7-412c-84ad-2538ef42db7e', '2026-12-31 00:03:46.067387+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (83, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.440637+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (86, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.49823+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (87, '6d45823d-d58e-4683-ac41-b608c39fe279', '2026-12-31 00:03:45.49823+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (89, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.525299+00', 'file-store', 'load', 'minutary/2026-12-31/481f8bb2e7ebaf2e734d87cb11f9c45c-revision.json', 'ok', 37.1);
INSERT INTO public.journal VALUES (90, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.610843+00', 'file-store', 'save', 'minutary/2026-12-31/ed712d400bc998d344bc92129161149f-templates.zip', 'ok', 21.5);
INSERT INTO public.journal VALUES (91, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.640514+00', 'file-store', 'load', 'minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx', 'ok', 3.4);
INSERT INTO public.journal VALUES (92, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.640562+00', 'file-store', 'load', 'minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin', 'ok', 3.4);
INSERT INTO public.journal VALUES (93, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.640576+00', 'file-store', 'load', 'minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx', 'ok', 3.5);
INSERT INTO public.journal VALUES (94, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.640589+00', 'file-store', 'load', 'minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin', 'ok', 3.5);
INSERT INTO public.journal VALUES (95, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.640611+00', 'file-store', 'load', 'minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx', 'ok', 3.5);
INSERT INTO public.journal VALUES (96, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.640625+00', 'file-store', 'load', 'minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin', 'ok', 3.5);
INSERT INTO public.journal VALUES (97, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.646247+00', 'file-store', 'save', 'minutary/2026-12-31/a61cddb2d3cd0beb5516926cc5971702-snapshot.json', 'ok', 7.4);
INSERT INTO public.journal VALUES (88, '8769d621-af8c-4eba-8267-ddc2c3f3495a', '2026-12-31 00:03:45.54826+00', 'task', 'status', NULL, 'FAILED', NULL);
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/6a88d3a82855a3a9711334bd48619f3d-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/729a7838dcaffc0a4140b27e12ea4744-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/9cf51f79befac920dd6a054176658fa8-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/064ea67db1b30ccc377d2729bfbc7d8a-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/4d9a08bca59ed9ec8e24535c93502163-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/781a36bd1b7af9d22e40f4af328480b3-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/8a62b1290932a150231e150c2e212295-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/9b6dea0eb0e52a2b988dad941beb8f72-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/b5c802e67655be1bb1d1404cd9ab738e-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/d8e708933582431a42bf7be94d5fa5eb-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/e6d583a982fcd621466b48cba06f5804-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/ea5777dc46441a3ce9de1d4c9642761e-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/edd264cad0f6472c945daddad1e62d7c-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/337f28d72979ce7242ab48b004b631b5-snapshot.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/577b1f3e85c4c73f4f5a24255b400f96-templates.zip');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/5bdce3aa286eeb55949eca564c0df985-protocol.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/a5fbae764f73e40c58e7b20edf8240a0-signature');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/427f012259c9907bd4588c0a07eab255-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/65496431b7e9c068d55dcf2993f3575c-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/679f7d733d2f6fe5c78f85cfa2abb337-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/69c93b15b1a26f81bc50244476c2827c-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/c91d4b2000d0c790f5db4d2ca05c9cea-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/4fbbb2221c3c5522ded3cdb4d1c0123b-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/f1f9c8cba19223d202fc2f4ca4d5f12d-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/2f34b550f3175e770ceadad2a7de4828-snapshot.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/4b8a6ddd6c140eda7423b316ecb3b047-protocol.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/bdd42e414d6b8e73c4348bc63ce31bbe-templates.zip');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/0a6216236bcef990726edc4156504a5c-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/63d9d288df4214243743d4f63e12056d-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/481f8bb2e7ebaf2e734d87cb11f9c45c-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/682b5528e6fae8df8c046e33cfd93de3-source.docx');
INSERT INTO public.links VALUES ('38df0131-30d4-402a-b28b-3cb49f632c32', '61851ec80825a100fe1cc24d1eaf6d2fb7aa2ddf31567dc6b9740fd6dbb48be4', '05e0a8a3-9b71-40bd-b70d-cdb0cea13be8', '["1"]', 'member', 'The bank', 'local', '2026-12-31 00:03:43.633559+00', '2027-01-30 00:03:43.633559+00', 'local', '2026-12-31 00:03:43.67325+00');
INSERT INTO public.protocols VALUES ('05e0a8a3-9b71-40bd-b70d-cdb0cea13be8', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', 1, 'default', '{"fingerprint":"41f8323c11745f8cf0b62a65693d9433b58d785841572c4e96c9743e16a24720","contentFingerprint":"b66147f9e6b8a2cc4a343cafe710e13821c51678be8bf808af6ccc393afe5e40","committeeType":"default","fileKey":"minutary/2026-12-31/5bdce3aa286eeb55949eca564c0df985-protocol.docx","snapshotKey":"minutary/2026-12-31/337f28d72979ce7242ab48b004b631b5-snapshot.json","kitKey":"minutary/2026-12-31/577b1f3e85c4c73f4f5a24255b400f96-templates.zip","correction":null,"serverRules":null,"questions":[{"number":"1","title":"Об утверждении сметы на 2026 год","outcome":"adopted","reused":false,"votes":{"for":18,"against":2,"abstain":1,"recused":0,"absent":3},"weights":{"for":"1166.8","against":"114.6","abstain":"59.1","recused":"0","absent":"123.6"}},{"number":"2","title":"О капитальном ремонте кровли","outcome":"adopted","reused":false,"votes":{"for":20,"against":1,"abstain":0,"recused":0,"absent":3},"weights":{"for":"1281.4","against":"59.1","abstain":"0","recused":"0","absent":"123.6"},"actions":[{"id":"5c9231cc-c49b-5663-a0e1-71ae3679643d","text":"Собрать предложения трёх подрядчиков","owners":["Воронцов И.А."],"due":"в течение месяца"}]},{"number":"3","title":"Об установке шлагбаума","outcome":"rejected","reused":false,"votes":{"for":15,"against":6,"abstain":0,"recused":0,"absent":3},"weights":{"for":"952.9","against":"387.6","abstain":"0","recused":"0","absent":"123.6"}},{"number":"4","title":"О выборах правления","outcome":"adopted","reused":false,"votes":null,"election":{"elected":["Агеева Нина Петровна","Лебедева Ольга Николаевна","Фролов Юрий Семёнович"],"tied":[],"vacant":0}},{"number":"5","title":"О вознаграждении председателя правления","outcome":"adopted","reused":false,"votes":null,"weights":{"for":"702.4","against":"398.1","abstain":"96.7","recused":"0","absent":"123.6","notVoting":"102.1","invalid":"41.2"}}],"warnings":[],"parts":[{"questionKey":"1","number":"1","fingerprint":"3d84c04258e03ac27f47b4021dfae9b3f4e535a342204f3f2025bd1bb6077d3e","contentFingerprint":"415f4c6a5cf1186287ce83623ee0c458414a1ebf50d183a88c3422c2834c3fd9","extractId":"034acb37-89e9-4583-b744-b7e71f758cd3","piece":{"extractKey":"minutary/2026-12-31/8a62b1290932a150231e150c2e212295-extract.docx","blockKey":"minutary/2026-12-31/064ea67db1b30ccc377d2729bfbc7d8a-block.bin","warnings":[],"extractSha256":"7559d2e8704d66489eb23033148c9cfd76c1685f3a28acfd2c58378e7ff18bde","blockSha256":"773e57e1d013d1e5a76fb1519ba09bc8766f708a1fdcb5c3177b6c92842d57ff"}},{"questionKey":"2","number":"2","fingerprint":"dbfa8aa41b88b5ca156908020545c932fe13a6ec2c5dd61d110287bdf3e590ce","contentFingerprint":"723af4ea554b4d72cd79887366bdd1ebbd2e85ad7a0982562e420c9a73d9a2f2","extractId":"e844c6de-516e-4034-804b-5cb096eccdca","piece":{"extractKey":"minutary/2026-12-31/b5c802e67655be1bb1d1404cd9ab738e-extract.docx","blockKey":"minutary/2026-12-31/9b6dea0eb0e52a2b988dad941beb8f72-block.bin","warnings":[],"extractSha256":"a6a4941d2d808a95f374b0d68c8a788d2b76c93937fd511f663c0aff8f9c313f","blockSha256":"8eed1c528788ab0da94ba2699783bdc8559b2853acc499f8d95b645d2c50acd3"}},{"questionKey":"3","number":"3","fingerprint":"8022fd2d1b2f346118265f26658dd5ca73c46029531f97ea1a41bdbc94e9959e","contentFingerprint":"e2694706672d72e6f5af9f1f904a170d0fb784d89f8877b0013ddd2f8a6b1f68","extractId":"5d7c1491-8453-4de1-bb4d-d9473e65fc64","piece":{"extractKey":"minutary/2026-12-31/ea5777dc46441a3ce9de1d4c9642761e-extract.docx","blockKey":"minutary/2026-12-31/edd264cad0f6472c945daddad1e62d7c-block.bin","warnings":[],"extractSha256":"fe910cee4ec5560ccd7b37b2b167ec16f0d5fa984f6b2ef861589cc64d1bce39","blockSha256":"15f00bc5a6adc1a66a984d5a9ee43cf2d9d9ff6f0aa61645db8d5d0216dc4190"}},{"questionKey":"4","number":"4","fingerprint":"c3289a41f3f02edbf1562c027dd349fd0c098ec653a93b58780f312ea164b29c","contentFingerprint":"754d02a078e1a1111e1d659d190eebcd65bf2fe124bab7b3ec0b70947acebe63","extractId":"eaac6079-3553-43e8-88db-7661a7541094","piece":{"extractKey":"minutary/2026-12-31/e6d583a982fcd621466b48cba06f5804-extract.docx","blockKey":"minutary/2026-12-31/781a36bd1b7af9d22e40f4af328480b3-block.bin","warnings":[],"extractSha256":"f7bb12475ff7a5634b42cb41112f3b82d0fb9acae840338f9155f230d10525d0","blockSha256":"125c8d23be208d9e2e8d5a3424770031b87eed1ec19816172e55fe736071429d"}},{"questionKey":"5","number":"5","fingerprint":"aa17395368ac0425a7ff2ba0989563c6b218d796fca191f11735d7e9a5d11079","contentFingerprint":"4b0d9a6c25f2dfc73aff18b1da9a1ca1440c8c003c8ebcf46ccff4559820f901","extractId":"b3bd9e3c-3fe2-45c3-b3ab-e62ec27007c5","piece":{"extractKey":"minutary/2026-12-31/d8e708933582431a42bf7be94d5fa5eb-extract.docx","blockKey":"minutary/2026-12-31/4d9a08bca59ed9ec8e24535c93502163-block.bin","warnings":[],"extractSha256":"63398e65bf2054b82dd7752f2b1b6372d9f0c8c68a2b7055ec1e27da3bd1917a","blockSha256":"9c21ae3ca01bd8e186b61247e53259b063fe0be1f829059532a80b0ee0976ec1"}}],"fileSha256":"1029eac30eff2e211445b84fa9637e730e1fca6cc0044b11a1e3503e85f37a40","snapshotSha256":"9886abcad5d9eaccc6bb38ad03c34ea75d35d4eb449510bfcaa1b5be1c5421c7","corrections":[],"extractContents":{"1":"415f4c6a5cf1186287ce83623ee0c458414a1ebf50d183a88c3422c2834c3fd9","2":"723af4ea554b4d72cd79887366bdd1ebbd2e85ad7a0982562e420c9a73d9a2f2","3":"e2694706672d72e6f5af9f1f904a170d0fb784d89f8877b0013ddd2f8a6b1f68","4":"754d02a078e1a1111e1d659d190eebcd65bf2fe124bab7b3ec0b70947acebe63","5":"4b0d9a6c25f2dfc73aff18b1da9a1ca1440c8c003c8ebcf46ccff4559820f901"},"publicFile":null,"attachments":{}}', 'local', '2026-12-31 00:03:42.59163+00', 'local', '2026-12-31 00:03:42.783609+00', '{"organization": "\u0422\u0421\u0416 \u00ab\u041a\u043b\u0435\u043d\u043e\u0432\u0430\u044f, 7\u00bb", "committee": "\u041e\u0431\u0449\u0435\u0435 \u0441\u043e\u0431\u0440\u0430\u043d\u0438\u0435 \u0441\u043e\u0431\u0441\u0442\u0432\u0435\u043d\u043d\u0438\u043a\u043e\u0432 \u043f\u043e\u043c\u0435\u0449\u0435\u043d\u0438\u0439", "number": "1/2026", "date": "2026-05-23", "questions": 5}', '2026-05-23', 'тсж «кленовая, 7» общее собрание собственников помещений 1/2026 2026-05-23 23.05.2026 об утверждении сметы на 2026 год о капитальном ремонте кровли об установке шлагбаума о выборах правления о вознаграждении председателя правления');
INSERT INTO public.protocols VALUES ('25818901-93a3-41ef-a349-2e691182f681', 'b58e2769-4b84-4946-8a65-208e0db3e900', 1, 'finance', '{"fingerprint":"c745b48308e360acb919c69258ab76f39e1fefddfc202dc550c0e7a3348a9e00","contentFingerprint":"c1ee030d624f84173d1263ee383b0068dd93d1787e79602c0d9975ca0871d62a","committeeType":"finance","fileKey":"minutary/2026-12-31/4b8a6ddd6c140eda7423b316ecb3b047-protocol.docx","snapshotKey":"minutary/2026-12-31/2f34b550f3175e770ceadad2a7de4828-snapshot.json","kitKey":"minutary/2026-12-31/bdd42e414d6b8e73c4348bc63ce31bbe-templates.zip","correction":null,"serverRules":{},"questions":[{"number":"1","title":"Crane 1","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"2","title":"Crane 2","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"3","title":"Crane 3","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"4","title":"Loan","outcome":"external","reused":false,"votes":null}],"warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"parts":[{"questionKey":"1","number":"1","fingerprint":"b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2","contentFingerprint":"0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f","extractId":"f1094b77-9fe1-4434-9c1a-255ac1649aed","piece":{"extractKey":"minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx","blockKey":"minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}},{"questionKey":"2","number":"2","fingerprint":"f122b64db78f3692a945aa878e59ce5dff0b256940028bf74a6ff604ff23ee36","contentFingerprint":"e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d","extractId":"e44a8749-eada-44ba-9efa-ba5edca20dbe","piece":{"extractKey":"minutary/2026-12-31/f1f9c8cba19223d202fc2f4ca4d5f12d-extract.docx","blockKey":"minutary/2026-12-31/4fbbb2221c3c5522ded3cdb4d1c0123b-block.bin","warnings":[],"extractSha256":"66ddc2873280f85f499257841e203bb889b4a0bcd10da1be993df20edfddfdba","blockSha256":"34b9c290ac8ce1bcb48884c3059c642029a892f5f9c44e0b6b1deb4d74e1fa4d"}},{"questionKey":"3","number":"3","fingerprint":"5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566","contentFingerprint":"1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71","extractId":"b856a0c3-3395-49e0-aab0-c06539bf849f","piece":{"extractKey":"minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx","blockKey":"minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}},{"questionKey":"4","number":"4","fingerprint":"ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c","contentFingerprint":"ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab","extractId":null,"piece":{"extractKey":"minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx","blockKey":"minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}}],"fileSha256":"a6550be3709d84b02af220a74adf6e3661d1d66c2e2c3b285815cd602ec64b2e","snapshotSha256":"4b4baa116a144d6dc0cedfefb4e388a62514708543ba6b21d9bec1872bcd4dcc","corrections":[],"extractContents":{"1":"0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f","2":"e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d","3":"1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71","4":"ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab"},"publicFile":null,"attachments":{}}', 'local', '2026-12-31 00:03:44.574184+00', 'local', '2026-12-31 00:03:44.660992+00', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', '2026-04-18', 'harbour works ltd finance committee 7 2026-04-18 18.04.2026 crane 1 crane 2 crane 3 loan');
INSERT INTO public.registered_versions VALUES (1626748361525690368, '05e0a8a3-9b71-40bd-b70d-cdb0cea13be8', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', 'default', 'Общее собрание собственников помещений', '1/2026', '2026-05-23', false);
INSERT INTO public.registered_versions VALUES (1626671170499641344, '25818901-93a3-41ef-a349-2e691182f681', 'b58e2769-4b84-4946-8a65-208e0db3e900', 'finance', 'Finance Committee', '7', '2026-04-18', false);
INSERT INTO public.revisions VALUES ('2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', 1, 'minutary/2026-12-31/9cf51f79befac920dd6a054176658fa8-revision.json', 'local', '2026-12-31 00:03:41.173107+00', '988f140351957249523ae05e7d1b464cbba4160a6000b78d953900924b037b35', 0, 'e78cf1c97ae2159903b0139180785786b212b4d500eee1210d474d09acb447f3', '{"organization": "\u0422\u0421\u0416 \u00ab\u041a\u043b\u0435\u043d\u043e\u0432\u0430\u044f, 7\u00bb", "committee": "\u041e\u0431\u0449\u0435\u0435 \u0441\u043e\u0431\u0440\u0430\u043d\u0438\u0435 \u0441\u043e\u0431\u0441\u0442\u0432\u0435\u043d\u043d\u0438\u043a\u043e\u0432 \u043f\u043e\u043c\u0435\u0449\u0435\u043d\u0438\u0439", "number": "1/2026", "date": "2026-05-23", "questions": 5}', NULL, NULL, NULL);
INSERT INTO public.revisions VALUES ('b58e2769-4b84-4946-8a65-208e0db3e900', 1, 'minutary/2026-12-31/c91d4b2000d0c790f5db4d2ca05c9cea-revision.json', 'local', '2026-12-31 00:03:43.984767+00', '0d3b6a101546ee648f9d3766639ac2488eae0f34a4669a76c2af51308e5124a7', 0, '880d574a0808571e8fe0d9a778867bcb4e38904f7c93d73915f4047a90550dc7', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', NULL, NULL, NULL);
INSERT INTO public.revisions VALUES ('b58e2769-4b84-4946-8a65-208e0db3e900', 2, 'minutary/2026-12-31/63d9d288df4214243743d4f63e12056d-revision.json', 'local', '2026-12-31 00:03:44.757574+00', '6140d79b32f9df102b8f0ef05a7b83f7cfc62f614d93ca1bc7f426442d7bda0a', 1, '91c3993d2e22a5e17cfc12546e30e53b7f3e7c3e87d859ca4fa21f5526c341d7', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', '[{"path": "correction", "action": "added", "question": null, "title": null, "before": null, "after": {"date": "2026-05-02", "reason": "The wrong draft"}}, {"path": "files.drafts/2.docx", "action": "changed", "question": null, "title": null, "before": "0280331db81326d2cae60a5d74c0aedd50f8bcc5b90a88183c56be55047d55ae", "after": "86edbaa24831badfa0a8b04bb410141e2ee4182b6d0014493fe262a7a331c20b"}]', 2, NULL);
INSERT INTO public.revisions VALUES ('b58e2769-4b84-4946-8a65-208e0db3e900', 3, 'minutary/2026-12-31/481f8bb2e7ebaf2e734d87cb11f9c45c-revision.json', 'local', '2026-12-31 00:03:45.407742+00', 'd7cf35a694cc75e7542031fd635c3020a69ea00f491968e6c74d00c5c03e6bfc', 2, '40d401017f9bcc218f5ef58766dd5ed467aacf7f94181b863beeffd46306f119', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', '[{"path": "files.drafts/2.docx", "action": "changed", "question": null, "title": null, "before": "86edbaa24831badfa0a8b04bb410141e2ee4182b6d0014493fe262a7a331c20b", "after": "c095d9cd2a9c7eb393f867914367803c97c09a671e7b5d5dd147d1238bc28ac8"}]', 1, NULL);
INSERT INTO public.signature_files VALUES ('05e0a8a3-9b71-40bd-b70d-cdb0cea13be8', 1, 'signatures/protocol.docx.signed-1.sig', 'minutary/2026-12-31/a5fbae764f73e40c58e7b20edf8240a0-signature', 'f55a05b7d4f8e54ae8a37f5552f625a58d120f5291bf8d8edc97b4ba17a9c99e', '[{"id": "e9637e9fe90061ac697775d8c08e3f12", "document": "protocol.docx", "file": "signatures/protocol.docx.signed-1.sig", "format": "cms", "signer": "Finch", "subject": "Common Name: Finch", "issuer": "Test Authority", "certificate_sha256": "427c911260383af864a4eaa668d8cb13f596fd32c8b0ae5ed7b4f1e973f02ed5", "signed_at": "2026-12-31T00:03:42Z", "timestamped": false, "status": "unchecked", "revocation_checked": false, "notes": [{"code": "SIGNATURE_NOTE", "message": "It fits the document, but who made it was not checked: no trusted authorities are given.", "question": null, "file": null, "line": null, "id": "signature.no_authorities"}]}]', 'local', '2026-12-31 00:03:43.602578+00');
INSERT INTO public.sweeps VALUES ('2026-12-31 00:03:37.40309+00');
INSERT INTO public.task_questions VALUES ('5adb3e52-f79f-49a6-ab1a-f1c61772766c', 1, '2', '2', false, false, 'dbfa8aa41b88b5ca156908020545c932fe13a6ec2c5dd61d110287bdf3e590ce', '723af4ea554b4d72cd79887366bdd1ebbd2e85ad7a0982562e420c9a73d9a2f2', 1, false, 'e844c6de-516e-4034-804b-5cb096eccdca', '{"extractKey":"minutary/2026-12-31/b5c802e67655be1bb1d1404cd9ab738e-extract.docx","blockKey":"minutary/2026-12-31/9b6dea0eb0e52a2b988dad941beb8f72-block.bin","warnings":[],"extractSha256":"a6a4941d2d808a95f374b0d68c8a788d2b76c93937fd511f663c0aff8f9c313f","blockSha256":"8eed1c528788ab0da94ba2699783bdc8559b2853acc499f8d95b645d2c50acd3"}');
INSERT INTO public.task_questions VALUES ('5adb3e52-f79f-49a6-ab1a-f1c61772766c', 4, '5', '5', false, false, 'aa17395368ac0425a7ff2ba0989563c6b218d796fca191f11735d7e9a5d11079', '4b0d9a6c25f2dfc73aff18b1da9a1ca1440c8c003c8ebcf46ccff4559820f901', 4, false, 'b3bd9e3c-3fe2-45c3-b3ab-e62ec27007c5', '{"extractKey":"minutary/2026-12-31/d8e708933582431a42bf7be94d5fa5eb-extract.docx","blockKey":"minutary/2026-12-31/4d9a08bca59ed9ec8e24535c93502163-block.bin","warnings":[],"extractSha256":"63398e65bf2054b82dd7752f2b1b6372d9f0c8c68a2b7055ec1e27da3bd1917a","blockSha256":"9c21ae3ca01bd8e186b61247e53259b063fe0be1f829059532a80b0ee0976ec1"}');
INSERT INTO public.task_questions VALUES ('5adb3e52-f79f-49a6-ab1a-f1c61772766c', 0, '1', '1', false, false, '3d84c04258e03ac27f47b4021dfae9b3f4e535a342204f3f2025bd1bb6077d3e', '415f4c6a5cf1186287ce83623ee0c458414a1ebf50d183a88c3422c2834c3fd9', 0, false, '034acb37-89e9-4583-b744-b7e71f758cd3', '{"extractKey":"minutary/2026-12-31/8a62b1290932a150231e150c2e212295-extract.docx","blockKey":"minutary/2026-12-31/064ea67db1b30ccc377d2729bfbc7d8a-block.bin","warnings":[],"extractSha256":"7559d2e8704d66489eb23033148c9cfd76c1685f3a28acfd2c58378e7ff18bde","blockSha256":"773e57e1d013d1e5a76fb1519ba09bc8766f708a1fdcb5c3177b6c92842d57ff"}');
INSERT INTO public.task_questions VALUES ('5adb3e52-f79f-49a6-ab1a-f1c61772766c', 2, '3', '3', false, false, '8022fd2d1b2f346118265f26658dd5ca73c46029531f97ea1a41bdbc94e9959e', 'e2694706672d72e6f5af9f1f904a170d0fb784d89f8877b0013ddd2f8a6b1f68', 2, false, '5d7c1491-8453-4de1-bb4d-d9473e65fc64', '{"extractKey":"minutary/2026-12-31/ea5777dc46441a3ce9de1d4c9642761e-extract.docx","blockKey":"minutary/2026-12-31/edd264cad0f6472c945daddad1e62d7c-block.bin","warnings":[],"extractSha256":"fe910cee4ec5560ccd7b37b2b167ec16f0d5fa984f6b2ef861589cc64d1bce39","blockSha256":"15f00bc5a6adc1a66a984d5a9ee43cf2d9d9ff6f0aa61645db8d5d0216dc4190"}');
INSERT INTO public.task_questions VALUES ('5adb3e52-f79f-49a6-ab1a-f1c61772766c', 3, '4', '4', false, false, 'c3289a41f3f02edbf1562c027dd349fd0c098ec653a93b58780f312ea164b29c', '754d02a078e1a1111e1d659d190eebcd65bf2fe124bab7b3ec0b70947acebe63', 3, false, 'eaac6079-3553-43e8-88db-7661a7541094', '{"extractKey":"minutary/2026-12-31/e6d583a982fcd621466b48cba06f5804-extract.docx","blockKey":"minutary/2026-12-31/781a36bd1b7af9d22e40f4af328480b3-block.bin","warnings":[],"extractSha256":"f7bb12475ff7a5634b42cb41112f3b82d0fb9acae840338f9155f230d10525d0","blockSha256":"125c8d23be208d9e2e8d5a3424770031b87eed1ec19816172e55fe736071429d"}');
INSERT INTO public.task_questions VALUES ('7ad386c9-660c-4a98-ba70-4e70d083b219', 0, '1', '1', false, false, 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', 0, false, 'f1094b77-9fe1-4434-9c1a-255ac1649aed', '{"extractKey":"minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx","blockKey":"minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}');
INSERT INTO public.task_questions VALUES ('7ad386c9-660c-4a98-ba70-4e70d083b219', 2, '3', '3', false, false, '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', 2, false, 'b856a0c3-3395-49e0-aab0-c06539bf849f', '{"extractKey":"minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx","blockKey":"minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}');
INSERT INTO public.task_questions VALUES ('7ad386c9-660c-4a98-ba70-4e70d083b219', 1, '2', '2', false, false, 'f122b64db78f3692a945aa878e59ce5dff0b256940028bf74a6ff604ff23ee36', 'e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d', 1, false, 'e44a8749-eada-44ba-9efa-ba5edca20dbe', '{"extractKey":"minutary/2026-12-31/f1f9c8cba19223d202fc2f4ca4d5f12d-extract.docx","blockKey":"minutary/2026-12-31/4fbbb2221c3c5522ded3cdb4d1c0123b-block.bin","warnings":[],"extractSha256":"66ddc2873280f85f499257841e203bb889b4a0bcd10da1be993df20edfddfdba","blockSha256":"34b9c290ac8ce1bcb48884c3059c642029a892f5f9c44e0b6b1deb4d74e1fa4d"}');
INSERT INTO public.task_questions VALUES ('7ad386c9-660c-4a98-ba70-4e70d083b219', 3, '4', '4', true, false, 'ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, false, NULL, '{"extractKey":"minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx","blockKey":"minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}');
INSERT INTO public.task_questions VALUES ('e3c91f1e-dca0-4cff-963b-12f8509fd2b0', 0, '1', '1', false, false, 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', NULL, true, 'f1094b77-9fe1-4434-9c1a-255ac1649aed', '{"extractKey":"minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx","blockKey":"minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}');
INSERT INTO public.task_questions VALUES ('e3c91f1e-dca0-4cff-963b-12f8509fd2b0', 1, '2', '2', false, true, 'a1c6d17791d4a4699a3d9af4fdebe74d102e817469f523f49be48a8809641ddd', 'ececacd58ae533ded0332eb2d76adfc6c38f17920ae6c1b3952f8914b19ad761', 0, false, 'ae944c88-38d6-4656-8af3-88adfb03f5e7', NULL);
INSERT INTO public.task_questions VALUES ('e3c91f1e-dca0-4cff-963b-12f8509fd2b0', 2, '3', '3', false, false, '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', NULL, true, 'b856a0c3-3395-49e0-aab0-c06539bf849f', '{"extractKey":"minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx","blockKey":"minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}');
INSERT INTO public.task_questions VALUES ('e3c91f1e-dca0-4cff-963b-12f8509fd2b0', 3, '4', '4', true, false, 'ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, true, NULL, '{"extractKey":"minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx","blockKey":"minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}');
INSERT INTO public.task_questions VALUES ('6d45823d-d58e-4683-ac41-b608c39fe279', 0, '1', '1', false, false, 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', NULL, true, 'f1094b77-9fe1-4434-9c1a-255ac1649aed', '{"extractKey":"minutary/2026-12-31/dbf1027c629710983bc1ef24eb923bbc-extract.docx","blockKey":"minutary/2026-12-31/eb48eb331876b73cc2d1bac3e5ff383e-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}');
INSERT INTO public.task_questions VALUES ('6d45823d-d58e-4683-ac41-b608c39fe279', 1, '2', '2', false, true, '77554ae1743fcca34059820d9abcb514ea523724f81dc97b0cd691e6ec11f90a', '8bf5f5c9cf1118e2d7b79f9f93a4c407c35b40d3223a429f0e0b0f84658b0b90', 0, false, 'a42238a1-572c-4131-be1b-1789ee8a1649', NULL);
INSERT INTO public.task_questions VALUES ('6d45823d-d58e-4683-ac41-b608c39fe279', 2, '3', '3', false, false, '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', NULL, true, 'b856a0c3-3395-49e0-aab0-c06539bf849f', '{"extractKey":"minutary/2026-12-31/e2465da218a24c46299b9d59372c4a57-extract.docx","blockKey":"minutary/2026-12-31/603485750b378c077f41d085e59987b1-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}');
INSERT INTO public.task_questions VALUES ('6d45823d-d58e-4683-ac41-b608c39fe279', 3, '4', '4', true, false, 'ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, true, NULL, '{"extractKey":"minutary/2026-12-31/d6e971883bf26cac7f348d38b71fcf49-extract.docx","blockKey":"minutary/2026-12-31/10f20dafc945c688b234d66d68070ff4-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}');
INSERT INTO public.tasks VALUES ('5adb3e52-f79f-49a6-ab1a-f1c61772766c', '2aa2cb6d-cd74-4aa3-9226-59bc37c104ec', 'COMPLETED', 'finished', 'local', NULL, 'default', NULL, 5, 5, '05e0a8a3-9b71-40bd-b70d-cdb0cea13be8', NULL, '{"traceparent": "00-68f96fb4a244981f265ffec11d142c98-2fcec7f54b8766a2-01"}', '{"version":1,"taskId":"5adb3e52-f79f-49a6-ab1a-f1c61772766c","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:03:41.513986Z","step":"end","stepBegan":"2026-12-31T00:03:42.577648Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-31/337f28d72979ce7242ab48b004b631b5-snapshot.json","sha256":"9886abcad5d9eaccc6bb38ad03c34ea75d35d4eb449510bfcaa1b5be1c5421c7"},"sequence":1,"fingerprint":"41f8323c11745f8cf0b62a65693d9433b58d785841572c4e96c9743e16a24720","signedId":null,"missing":5,"uncut":0},"sent":5,"suspended":null}', NULL, '2026-12-31 00:03:41.215152+00', '2026-12-31 00:03:42.577648+00', '2026-12-31 00:03:42.577648+00');
INSERT INTO public.tasks VALUES ('7ad386c9-660c-4a98-ba70-4e70d083b219', 'b58e2769-4b84-4946-8a65-208e0db3e900', 'COMPLETED', 'finished', 'local', NULL, 'finance', NULL, 4, 4, '25818901-93a3-41ef-a349-2e691182f681', NULL, '{"traceparent": "00-9211d1150d051f5cf8f01ee0ec574950-fbc9007abeafdf6d-01"}', '{"version":1,"taskId":"7ad386c9-660c-4a98-ba70-4e70d083b219","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:03:44.030181Z","step":"end","stepBegan":"2026-12-31T00:03:44.571079Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-31/2f34b550f3175e770ceadad2a7de4828-snapshot.json","sha256":"4b4baa116a144d6dc0cedfefb4e388a62514708543ba6b21d9bec1872bcd4dcc"},"sequence":1,"fingerprint":"c745b48308e360acb919c69258ab76f39e1fefddfc202dc550c0e7a3348a9e00","signedId":null,"missing":3,"uncut":1},"sent":3,"suspended":null}', NULL, '2026-12-31 00:03:43.998683+00', '2026-12-31 00:03:44.571079+00', '2026-12-31 00:03:44.571079+00');
INSERT INTO public.tasks VALUES ('e3c91f1e-dca0-4cff-963b-12f8509fd2b0', 'b58e2769-4b84-4946-8a65-208e0db3e900', 'FAILED', 'finished', 'local', NULL, 'finance', NULL, 4, 3, NULL, '{"code":"SOURCE_UNREADABLE","message":"Question 2, file drafts/2.docx: it is a PDF; give the Word file that it was made from","question":"2","file":null,"line":null,"id":"word.is_pdf","params":{"where":[{"message":"Question 2, file drafts/2.docx","id":"owner.with_file","params":{"owner":{"message":"Question 2","id":"field.question","params":{"number":"2"}},"file":"drafts/2.docx"}}]}}', '{"traceparent": "00-4c0defd9839b27bd5411c6c4a84087fd-e2ab015ef542ebb2-01"}', '{"version":1,"taskId":"e3c91f1e-dca0-4cff-963b-12f8509fd2b0","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:03:44.817150Z","step":"end","stepBegan":"2026-12-31T00:03:45.075837Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-31/adda7d93648e4f022a7333ead4c59101-snapshot.json","sha256":"64b8ccac1f972f6e6a6b68049f997b1d5ef62a29aec65b2b81055ee17d11feb4"},"sequence":2,"fingerprint":"a441bed716836a81c92344c63c720b9c4bcba02a6c49cbb870514556964f2212","signedId":"25818901-93a3-41ef-a349-2e691182f681","missing":1,"uncut":0},"sent":1,"suspended":null}', NULL, '2026-12-31 00:03:44.779668+00', '2026-12-31 00:03:45.075837+00', '2026-12-31 00:03:45.075837+00');
INSERT INTO public.tasks VALUES ('8769d621-af8c-4eba-8267-ddc2c3f3495a', 'b58e2769-4b84-4946-8a65-208e0db3e900', 'FAILED', 'finished', 'local', NULL, 'finance', NULL, 0, 0, NULL, '{"code":"CANCELLED","message":"The task was cancelled.","question":null,"file":null,"line":null,"id":"saga.cancelled"}', '{"traceparent": "00-750558232434b854a4d84bf73cb7181b-bd07ff41c8e58fbb-01"}', '{"version":1,"taskId":"8769d621-af8c-4eba-8267-ddc2c3f3495a","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:03:45.458097Z","step":"end","stepBegan":"2026-12-31T00:03:45.548260Z","open":{},"loaded":null,"sent":0,"suspended":null}', NULL, '2026-12-31 00:03:45.424057+00', '2026-12-31 00:03:45.54826+00', '2026-12-31 00:03:45.54826+00');
INSERT INTO public.tasks VALUES ('6d45823d-d58e-4683-ac41-b608c39fe279', 'b58e2769-4b84-4946-8a65-208e0db3e900', 'IN_PROGRESS', 'extracting', 'local', NULL, 'finance', NULL, 4, 3, NULL, NULL, '{"traceparent": "00-053219b42fb1cf18df2f050eb2dbbf4b-5305039b64ac00ac-01"}', '{"version":1,"taskId":"6d45823d-d58e-4683-ac41-b608c39fe279","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:03:45.498230Z","step":"extract","stepBegan":"2026-12-31T00:03:45.659900Z","open":{"0":{"number":1,"underWay":true,"due":"2026-12-31T00:04:45.659900Z","faults":{},"queuedSince":null}},"loaded":{"snapshot":{"key":"minutary/2026-12-31/ed2e9edf436dd1527a901e467f8a8db5-snapshot.json","sha256":"d8039960cd2e0ed7c887953f83425d494a6fb3bc2c344a4e5732db126bf0bfb7"},"sequence":4,"fingerprint":"196db80bd876beb021f6638c89dd66825f4cdd95c818658b6eaa6bc363eefa7b","signedId":"25818901-93a3-41ef-a349-2e691182f681","missing":1,"uncut":0},"sent":1,"suspended":null}', '2026-12-31 00:04:45.6599+00', '2026-12-31 00:03:45.440637+00', '2026-12-31 00:03:45.6599+00', NULL);
INSERT INTO public.tasks VALUES ('54dbc360-2cf7-412c-84ad-2538ef42db7e', 'b58e2769-4b84-4946-8a65-208e0db3e900', 'PENDING', 'queued', 'local', NULL, 'finance', NULL, 0, 0, NULL, NULL, '{"traceparent": "00-b111e00836ddfcb61bb11bca0b7b9d51-43a7f8e5d3ccd218-01"}', NULL, '2026-12-31 00:04:46.067387+00', '2026-12-31 00:03:46.067387+00', '2026-12-31 00:03:46.067387+00', NULL);
SELECT pg_catalog.setval('public.journal_id_seq', 108, true);
SELECT pg_catalog.setval('public.link_uses_id_seq', 1, false);
SELECT pg_catalog.setval('public.outbox_id_seq', 29, true);
ALTER TABLE ONLY public.action_statuses
    ADD CONSTRAINT action_statuses_pkey PRIMARY KEY (action_id);
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.agendas
    ADD CONSTRAINT agendas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.decision_terms
    ADD CONSTRAINT decision_terms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ended_sessions
    ADD CONSTRAINT ended_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.extracts
    ADD CONSTRAINT extracts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.founding
    ADD CONSTRAINT founding_pkey PRIMARY KEY (at);
ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kept_files
    ADD CONSTRAINT kept_files_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.link_uses
    ADD CONSTRAINT link_uses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (link_id);
ALTER TABLE ONLY public.lost_files
    ADD CONSTRAINT lost_files_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pdfs
    ADD CONSTRAINT pdfs_pkey PRIMARY KEY (agenda_id, word_sha256);
ALTER TABLE ONLY public.protocols
    ADD CONSTRAINT protocols_pkey PRIMARY KEY (protocol_id);
ALTER TABLE ONLY public.purged_tasks
    ADD CONSTRAINT purged_tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.registered_versions
    ADD CONSTRAINT registered_versions_pkey PRIMARY KEY (base);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (agenda_id, number);
ALTER TABLE ONLY public.signature_files
    ADD CONSTRAINT signature_files_pkey PRIMARY KEY (protocol_id, number);
ALTER TABLE ONLY public.stray_files
    ADD CONSTRAINT stray_files_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (finished_at);
ALTER TABLE ONLY public.task_questions
    ADD CONSTRAINT task_questions_pkey PRIMARY KEY (task_id, "position");
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.work
    ADD CONSTRAINT work_pkey PRIMARY KEY (task_id);
CREATE INDEX action_statuses_by_agenda ON public.action_statuses USING btree (agenda_id);
CREATE INDEX actions_by_due ON public.actions USING btree (due_day, id);
CREATE INDEX actions_by_id ON public.actions USING btree (action_id);
CREATE INDEX actions_by_version ON public.actions USING btree (base);
CREATE INDEX agendas_by_age ON public.agendas USING btree (updated_at, id);
CREATE INDEX agendas_by_number ON public.agendas USING btree (number_key);
CREATE INDEX decision_search ON public.decision_terms USING gin (terms) WITH (gin_pending_list_limit='256');
CREATE INDEX decisions_by_version ON public.decisions USING btree (base);
CREATE UNIQUE INDEX extracts_active ON public.extracts USING btree (agenda_id, question_key, type) WHERE active;
CREATE UNIQUE INDEX journal_by_task ON public.journal USING btree (task_id, at, action, subject);
CREATE INDEX link_uses_by_link ON public.link_uses USING btree (link_id);
CREATE INDEX links_by_protocol ON public.links USING btree (protocol_id);
CREATE UNIQUE INDEX links_by_secret ON public.links USING btree (secret_sha256);
CREATE INDEX outbox_by_key ON public.outbox USING btree (key, id);
CREATE UNIQUE INDEX protocols_by_version ON public.protocols USING btree (agenda_id, version);
CREATE INDEX purged_tasks_by_age ON public.purged_tasks USING btree (purged_at);
CREATE INDEX registered_versions_by_agenda ON public.registered_versions USING btree (agenda_id);
CREATE UNIQUE INDEX registered_versions_by_protocol ON public.registered_versions USING btree (protocol_id);
CREATE UNIQUE INDEX task_questions_by_turn ON public.task_questions USING btree (task_id, turn);
CREATE INDEX tasks_by_age ON public.tasks USING btree (created_at, id);
CREATE INDEX tasks_by_agenda ON public.tasks USING btree (agenda_id);
CREATE UNIQUE INDEX tasks_by_idempotency_key ON public.tasks USING btree (created_by, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX tasks_finished ON public.tasks USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX tasks_unfinished ON public.tasks USING btree (created_by) WHERE (completed_at IS NULL);
CREATE INDEX tasks_waiting ON public.tasks USING btree (wake_at) WHERE (wake_at IS NOT NULL);
ALTER TABLE ONLY public.action_statuses
    ADD CONSTRAINT action_statuses_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_base_fkey FOREIGN KEY (base) REFERENCES public.registered_versions(base) ON DELETE CASCADE;
ALTER TABLE ONLY public.decision_terms
    ADD CONSTRAINT decision_terms_id_fkey FOREIGN KEY (id) REFERENCES public.decisions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_base_fkey FOREIGN KEY (base) REFERENCES public.registered_versions(base) ON DELETE CASCADE;
ALTER TABLE ONLY public.extracts
    ADD CONSTRAINT extracts_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id);
ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.link_uses
    ADD CONSTRAINT link_uses_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.links(link_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_protocol_id_fkey FOREIGN KEY (protocol_id) REFERENCES public.protocols(protocol_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.pdfs
    ADD CONSTRAINT pdfs_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id);
ALTER TABLE ONLY public.protocols
    ADD CONSTRAINT protocols_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id);
ALTER TABLE ONLY public.registered_versions
    ADD CONSTRAINT registered_versions_protocol_id_fkey FOREIGN KEY (protocol_id) REFERENCES public.protocols(protocol_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id);
ALTER TABLE ONLY public.signature_files
    ADD CONSTRAINT signature_files_protocol_id_fkey FOREIGN KEY (protocol_id) REFERENCES public.protocols(protocol_id);
ALTER TABLE ONLY public.task_questions
    ADD CONSTRAINT task_questions_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work
    ADD CONSTRAINT work_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
