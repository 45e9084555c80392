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
INSERT INTO public.action_statuses VALUES ('cac74a24-b4c3-516f-b74f-f7ba0615f5c8', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', 'done', 'In May', 'local', '2026-12-31 00:14:20.36419+00');
INSERT INTO public.actions VALUES (1626749212357296128, 1626749212357296128, 'cac74a24-b4c3-516f-b74f-f7ba0615f5c8', 'cac74a24-b4c3-516f-b74f-f7ba0615f5c8', '2', 'Собрать предложения трёх подрядчиков', '["\u0412\u043e\u0440\u043e\u043d\u0446\u043e\u0432 \u0418.\u0410."]', ' воронцов и а ', 'в течение месяца', 'infinity');
INSERT INTO public.agendas VALUES ('3368ce2b-fe68-4586-8171-2d4c63f28b4d', 'default', '{"organization": "\u0422\u0421\u0416 \u00ab\u041a\u043b\u0435\u043d\u043e\u0432\u0430\u044f, 7\u00bb", "committee": "\u041e\u0431\u0449\u0435\u0435 \u0441\u043e\u0431\u0440\u0430\u043d\u0438\u0435 \u0441\u043e\u0431\u0441\u0442\u0432\u0435\u043d\u043d\u0438\u043a\u043e\u0432 \u043f\u043e\u043c\u0435\u0449\u0435\u043d\u0438\u0439", "number": "1/2026", "date": "2026-05-23", "questions": 5}', 1, 1, 1, 1, '307986b1-8818-43e0-ab82-0f15443b673d', '307986b1-8818-43e0-ab82-0f15443b673d', '2026-12-31 00:14:19.558014+00', '2026-05-23', 'тсж «кленовая, 7» общее собрание собственников помещений 1/2026 2026-05-23 23.05.2026 об утверждении сметы на 2026 год о капитальном ремонте кровли об установке шлагбаума о выборах правления о вознаграждении председателя правления', 'fb2e9c565c894165f5854caf6d0eebbaee7c8f827933708ff4a876161ba5c90e', false, 'e78cf1c97ae2159903b0139180785786b212b4d500eee1210d474d09acb447f3', 'e78cf1c97ae2159903b0139180785786b212b4d500eee1210d474d09acb447f3');
INSERT INTO public.agendas VALUES ('866211e5-de14-4707-a2f6-99fe954b6c9a', 'finance', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', 3, 4, 1, 1, 'a2bae242-5e39-43fc-a890-23cfcc87f6ba', 'a2bae242-5e39-43fc-a890-23cfcc87f6ba', '2026-12-31 00:14:22.308533+00', '2026-04-18', 'harbour works ltd finance committee 7 2026-04-18 18.04.2026 crane 1 crane 2 crane 3 loan', '01073fcad9d13f4cbfccce087fa56cff468748c541ff8beb56339833cb557d20', false, '40d401017f9bcc218f5ef58766dd5ed467aacf7f94181b863beeffd46306f119', '880d574a0808571e8fe0d9a778867bcb4e38904f7c93d73915f4047a90550dc7');
INSERT INTO public.alembic_version VALUES ('0005');
INSERT INTO public.decision_terms VALUES (1626749212357558267, '''000'' ''15'' ''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''в'' ''вознагражд'' ''месяц'' ''о'' ''правл'' ''председател'' ''рубл'' ''уст''');
INSERT INTO public.decision_terms VALUES (1626749212357558268, '''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''аг'' ''выбор'' ''лебед'' ''николаевн'' ''нин'' ''о'' ''ольг'' ''петровн'' ''правл'' ''семенович'' ''фрол'' ''юр''');
INSERT INTO public.decision_terms VALUES (1626749212357558269, '''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome20cd938a2ea6'' ''§type37a8eec1ce19'' ''во'' ''въезд'' ''двор'' ''на'' ''об'' ''уст'' ''установк'' ''шлагбаум''');
INSERT INTO public.decision_terms VALUES (1626749212357558270, '''000'' ''200'' ''2026'' ''30'' ''4'' ''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''акт'' ''в'' ''г'' ''год'' ''договор'' ''дом'' ''и'' ''источник'' ''капитальн'' ''кровл'' ''о'' ''оконч'' ''подпис'' ''подряд'' ''правл'' ''предельн'' ''председател'' ''приемк'' ''провест'' ''работ'' ''ремонт'' ''рубл'' ''сентябр'' ''специальн'' ''срк'' ''стоимост'' ''счет'' ''уполномоч'' ''финансир'' ''фонд''');
INSERT INTO public.decision_terms VALUES (1626749212357558271, '''2026'' ''38'' ''50'' ''§name37a8eec1ce19'' ''§name6eaddab80fe7'' ''§outcome5d4686f6ad6a'' ''§type37a8eec1ce19'' ''в'' ''год'' ''доход'' ''за'' ''и'' ''имуществ'' ''квадратн'' ''месяц'' ''метр'' ''на'' ''об'' ''общ'' ''плат'' ''размер'' ''расход'' ''рубл'' ''смет'' ''содерж'' ''утверд'' ''утвержд''');
INSERT INTO public.decision_terms VALUES (1626671574468526076, '''a'' ''by'' ''extend'' ''loan'' ''the'' ''year'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome3c4623849a49'' ''§typeeab762a03fd9''');
INSERT INTO public.decision_terms VALUES (1626671574468526077, '''3'' ''approv'' ''crane'' ''of'' ''purchas'' ''the'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome5d4686f6ad6a'' ''§typeeab762a03fd9''');
INSERT INTO public.decision_terms VALUES (1626671574468526078, '''2'' ''approv'' ''crane'' ''of'' ''purchas'' ''the'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome5d4686f6ad6a'' ''§typeeab762a03fd9''');
INSERT INTO public.decision_terms VALUES (1626671574468526079, '''1'' ''approv'' ''crane'' ''of'' ''purchas'' ''the'' ''§nameeab762a03fd9'' ''§namef36b9436af69'' ''§outcome5d4686f6ad6a'' ''§typeeab762a03fd9''');
INSERT INTO public.decisions VALUES (1626749212357558267, 1626749212357296128, '5', 'О вознаграждении председателя правления', 'adopted', 'Установить председателю правления вознаграждение 15 000 рублей в месяц.', '3619af042768e61583954276248c4ffc58786b268e3dda8fc19ffb416521a346');
INSERT INTO public.decisions VALUES (1626749212357558268, 1626749212357296128, '4', 'О выборах правления', 'adopted', 'Агеева Нина Петровна
Лебедева Ольга Николаевна
Фролов Юрий Семёнович', '5d73bee7f8c1bb7dd426721b61cc832ce7739e568fc6545c6f0b9f77d730fca9');
INSERT INTO public.decisions VALUES (1626749212357558269, 1626749212357296128, '3', 'Об установке шлагбаума', 'rejected', 'Установить шлагбаум на въезде во двор.', 'fb67f0f5f1348a79d73b094b84a1ee1dccc66911602060ee24685423e87d4727');
INSERT INTO public.decisions VALUES (1626749212357558270, 1626749212357296128, '2', 'О капитальном ремонте кровли', 'adopted', 'Провести в 2026 году капитальный ремонт кровли дома:
предельная стоимость работ — 4 200 000 рублей;
источник финансирования — специальный счёт фонда капитального ремонта;
срок окончания работ — 30 сентября 2026 г.
Уполномочить председателя правления подписать договор подряда и акты приёмки.', '79e847657d389cd9ef26c129348fbb8e31ca0611f94882c0bf8133b03f049f1e');
INSERT INTO public.decisions VALUES (1626749212357558271, 1626749212357296128, '1', 'Об утверждении сметы на 2026 год', 'adopted', 'Утвердить смету доходов и расходов на 2026 год и плату за содержание общего имущества в размере 38,50 рубля за квадратный метр в месяц.', '4b8ed0353683fbd9d539a23036c81c0a1033dbde899b2c35a740487c6683e710');
INSERT INTO public.decisions VALUES (1626671574468526076, 1626671574468263936, '4', 'Loan', 'external', 'Extend the loan by a year.', '82a0b54034ca257c33a930ac608baa305c9c454d8e900301edf53956546b0978');
INSERT INTO public.decisions VALUES (1626671574468526077, 1626671574468263936, '3', 'Crane 3', 'adopted', 'Approve the purchase of crane 3.', '999916312482eda26b902549250aa766a479e478dab1fd37cda2e37f850510f3');
INSERT INTO public.decisions VALUES (1626671574468526078, 1626671574468263936, '2', 'Crane 2', 'adopted', 'Approve the purchase of crane 2.', 'f7337065a360625e2c19284ffd6d7feec25bed8f11ad401ca60ebb845e2ce081');
INSERT INTO public.decisions VALUES (1626671574468526079, 1626671574468263936, '1', 'Crane 1', 'adopted', 'Approve the purchase of crane 1.', 'd5e30410fc3ce2424fd595efb581bc761422c54d6c3e9749b3c2beb2214f7f8b');
INSERT INTO public.extracts VALUES ('ad273b0c-1ae5-439f-8f63-5916a95dc857', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', '1', 'SIMPLE', '3d84c04258e03ac27f47b4021dfae9b3f4e535a342204f3f2025bd1bb6077d3e', '{"extractKey":"minutary/2026-12-31/ce9463aa46d50d707d221c32db827cf5-extract.docx","blockKey":"minutary/2026-12-31/6df800b856adc3f98db514aca39d6146-block.bin","warnings":[],"extractSha256":"7559d2e8704d66489eb23033148c9cfd76c1685f3a28acfd2c58378e7ff18bde","blockSha256":"773e57e1d013d1e5a76fb1519ba09bc8766f708a1fdcb5c3177b6c92842d57ff"}', true, '2026-12-31 00:14:19.249107+00');
INSERT INTO public.extracts VALUES ('7acd5763-c837-4fa6-9b62-b4b33aee0f29', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', '2', 'SIMPLE', 'dbfa8aa41b88b5ca156908020545c932fe13a6ec2c5dd61d110287bdf3e590ce', '{"extractKey":"minutary/2026-12-31/a2ed4b78f81c235449ece194ef924314-extract.docx","blockKey":"minutary/2026-12-31/c69b62b46f35e280d94baf663a3582e9-block.bin","warnings":[],"extractSha256":"a6a4941d2d808a95f374b0d68c8a788d2b76c93937fd511f663c0aff8f9c313f","blockSha256":"8eed1c528788ab0da94ba2699783bdc8559b2853acc499f8d95b645d2c50acd3"}', true, '2026-12-31 00:14:19.249107+00');
INSERT INTO public.extracts VALUES ('45140e7b-1209-4dd0-9e77-d5a2232671b0', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', '3', 'SIMPLE', '8022fd2d1b2f346118265f26658dd5ca73c46029531f97ea1a41bdbc94e9959e', '{"extractKey":"minutary/2026-12-31/1bb80ef19634564fcfca5641387fb81c-extract.docx","blockKey":"minutary/2026-12-31/e7f63cb3e3774d747d61e845732cd1f5-block.bin","warnings":[],"extractSha256":"fe910cee4ec5560ccd7b37b2b167ec16f0d5fa984f6b2ef861589cc64d1bce39","blockSha256":"15f00bc5a6adc1a66a984d5a9ee43cf2d9d9ff6f0aa61645db8d5d0216dc4190"}', true, '2026-12-31 00:14:19.249107+00');
INSERT INTO public.extracts VALUES ('38ea6e48-6da4-4386-aa82-a3ab4348fb1f', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', '4', 'SIMPLE', 'c3289a41f3f02edbf1562c027dd349fd0c098ec653a93b58780f312ea164b29c', '{"extractKey":"minutary/2026-12-31/43679f1228960b0326746b3da0d6abf4-extract.docx","blockKey":"minutary/2026-12-31/8b65ae9ad4496aaf24c0f0dcab609fd6-block.bin","warnings":[],"extractSha256":"f7bb12475ff7a5634b42cb41112f3b82d0fb9acae840338f9155f230d10525d0","blockSha256":"125c8d23be208d9e2e8d5a3424770031b87eed1ec19816172e55fe736071429d"}', true, '2026-12-31 00:14:19.249107+00');
INSERT INTO public.extracts VALUES ('9c986f05-91bc-4e7f-8757-320409a8d7d5', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', '5', 'SIMPLE', 'aa17395368ac0425a7ff2ba0989563c6b218d796fca191f11735d7e9a5d11079', '{"extractKey":"minutary/2026-12-31/1d5e92db96dcb58f7c6979c1362af86d-extract.docx","blockKey":"minutary/2026-12-31/18e6ba758d74472746020bb622ccdfb2-block.bin","warnings":[],"extractSha256":"63398e65bf2054b82dd7752f2b1b6372d9f0c8c68a2b7055ec1e27da3bd1917a","blockSha256":"9c21ae3ca01bd8e186b61247e53259b063fe0be1f829059532a80b0ee0976ec1"}', true, '2026-12-31 00:14:19.249107+00');
INSERT INTO public.extracts VALUES ('d8d90388-a615-4604-9827-0863f9cd96e9', '866211e5-de14-4707-a2f6-99fe954b6c9a', '1', 'SIMPLE', 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '{"extractKey":"minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx","blockKey":"minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}', true, '2026-12-31 00:14:21.319551+00');
INSERT INTO public.extracts VALUES ('f8d5b817-2e0d-4cee-9446-6dba636c125e', '866211e5-de14-4707-a2f6-99fe954b6c9a', '2', 'SIMPLE', 'f122b64db78f3692a945aa878e59ce5dff0b256940028bf74a6ff604ff23ee36', '{"extractKey":"minutary/2026-12-31/94793c0b612de7dd0dfa6dd10f810fc7-extract.docx","blockKey":"minutary/2026-12-31/183b90691154e0d957ed5c989e9574f1-block.bin","warnings":[],"extractSha256":"66ddc2873280f85f499257841e203bb889b4a0bcd10da1be993df20edfddfdba","blockSha256":"34b9c290ac8ce1bcb48884c3059c642029a892f5f9c44e0b6b1deb4d74e1fa4d"}', true, '2026-12-31 00:14:21.319551+00');
INSERT INTO public.extracts VALUES ('82e37b96-e5de-47ad-8935-e84570b07739', '866211e5-de14-4707-a2f6-99fe954b6c9a', '3', 'SIMPLE', '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '{"extractKey":"minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx","blockKey":"minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}', true, '2026-12-31 00:14:21.319551+00');
INSERT INTO public.founding VALUES ('2026-12-31 00:14:10.876115+00');
INSERT INTO public.journal VALUES (1, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.427657+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (2, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.644819+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (3, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.644819+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (4, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.71745+00', 'file-store', 'load', 'minutary/2026-12-31/3e31c51cdd55538d9df120e924cb304a-revision.json', 'ok', 48.3);
INSERT INTO public.journal VALUES (5, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.778542+00', 'file-store', 'load', 'minutary/2026-12-31/0bec88ea2a29d09ca5fa2fa20dab215c-source.docx', 'ok', 3.2);
INSERT INTO public.journal VALUES (6, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.860705+00', 'file-store', 'save', 'minutary/2026-12-31/cdcbe2c2be02b0f49f64194a2bda291a-templates.zip', 'ok', 2.6);
INSERT INTO public.journal VALUES (7, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.873687+00', 'file-store', 'save', 'minutary/2026-12-31/a482efe3cdaeacc48eeb5f393d03e421-snapshot.json', 'ok', 3.8);
INSERT INTO public.journal VALUES (8, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.881344+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (9, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.981963+00', 'file-store', 'load', 'minutary/2026-12-31/6be410deffa8d76bd7f0c30f8f2827a2-source.docx', 'ok', 4.7);
INSERT INTO public.journal VALUES (10, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.136673+00', 'file-store', 'save', 'minutary/2026-12-31/a2ed4b78f81c235449ece194ef924314-extract.docx', 'ok', 19.4);
INSERT INTO public.journal VALUES (11, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.136743+00', 'file-store', 'save', 'minutary/2026-12-31/c69b62b46f35e280d94baf663a3582e9-block.bin', 'ok', 19.5);
INSERT INTO public.journal VALUES (12, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.08435+00', 'file-store', 'save', 'minutary/2026-12-31/ce9463aa46d50d707d221c32db827cf5-extract.docx', 'ok', 17.2);
INSERT INTO public.journal VALUES (13, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.084441+00', 'file-store', 'save', 'minutary/2026-12-31/6df800b856adc3f98db514aca39d6146-block.bin', 'ok', 17.6);
INSERT INTO public.journal VALUES (14, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.099792+00', 'file-store', 'save', 'minutary/2026-12-31/1bb80ef19634564fcfca5641387fb81c-extract.docx', 'ok', 15.1);
INSERT INTO public.journal VALUES (15, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.099869+00', 'file-store', 'save', 'minutary/2026-12-31/e7f63cb3e3774d747d61e845732cd1f5-block.bin', 'ok', 15.1);
INSERT INTO public.journal VALUES (16, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.942139+00', 'file-store', 'load', 'minutary/2026-12-31/a482efe3cdaeacc48eeb5f393d03e421-snapshot.json', 'ok', 23.3);
INSERT INTO public.journal VALUES (17, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:18.965843+00', 'file-store', 'load', 'minutary/2026-12-31/cdcbe2c2be02b0f49f64194a2bda291a-templates.zip', 'ok', 1.3);
INSERT INTO public.journal VALUES (18, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.114773+00', 'file-store', 'save', 'minutary/2026-12-31/43679f1228960b0326746b3da0d6abf4-extract.docx', 'ok', 3.5);
INSERT INTO public.journal VALUES (19, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.114842+00', 'file-store', 'save', 'minutary/2026-12-31/8b65ae9ad4496aaf24c0f0dcab609fd6-block.bin', 'ok', 3.5);
INSERT INTO public.journal VALUES (20, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.11486+00', 'file-store', 'save', 'minutary/2026-12-31/1d5e92db96dcb58f7c6979c1362af86d-extract.docx', 'ok', 3.8);
INSERT INTO public.journal VALUES (21, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.114881+00', 'file-store', 'save', 'minutary/2026-12-31/18e6ba758d74472746020bb622ccdfb2-block.bin', 'ok', 3.9);
INSERT INTO public.journal VALUES (22, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.234311+00', 'task', 'phase', NULL, 'assembling', NULL);
INSERT INTO public.journal VALUES (23, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.279696+00', 'file-store', 'load', 'minutary/2026-12-31/a482efe3cdaeacc48eeb5f393d03e421-snapshot.json', 'ok', 1.4);
INSERT INTO public.journal VALUES (24, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.281146+00', 'file-store', 'load', 'minutary/2026-12-31/cdcbe2c2be02b0f49f64194a2bda291a-templates.zip', 'ok', 1.2);
INSERT INTO public.journal VALUES (25, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.284097+00', 'file-store', 'load', 'minutary/2026-12-31/6df800b856adc3f98db514aca39d6146-block.bin', 'ok', 1.4);
INSERT INTO public.journal VALUES (26, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.284192+00', 'file-store', 'load', 'minutary/2026-12-31/c69b62b46f35e280d94baf663a3582e9-block.bin', 'ok', 1.4);
INSERT INTO public.journal VALUES (27, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.284236+00', 'file-store', 'load', 'minutary/2026-12-31/e7f63cb3e3774d747d61e845732cd1f5-block.bin', 'ok', 1.4);
INSERT INTO public.journal VALUES (28, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.284278+00', 'file-store', 'load', 'minutary/2026-12-31/8b65ae9ad4496aaf24c0f0dcab609fd6-block.bin', 'ok', 1.4);
INSERT INTO public.journal VALUES (29, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.285133+00', 'file-store', 'load', 'minutary/2026-12-31/18e6ba758d74472746020bb622ccdfb2-block.bin', 'ok', 0.6);
INSERT INTO public.journal VALUES (30, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.395939+00', 'file-store', 'save', 'minutary/2026-12-31/357923aa53a33aec70f859555a918d0c-protocol.docx', 'ok', 1.4);
INSERT INTO public.journal VALUES (31, '6aa5ac8a-3218-41a8-aec2-0795b8a90568', '2026-12-31 00:14:19.409536+00', 'task', 'status', NULL, 'COMPLETED', NULL);
INSERT INTO public.journal VALUES (32, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:20.984353+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (33, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.021068+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (34, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.021068+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (35, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.071695+00', 'file-store', 'load', 'minutary/2026-12-31/96eb1a97c389a37ff275381f9454ffc0-revision.json', 'ok', 2.1);
INSERT INTO public.journal VALUES (36, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.103886+00', 'file-store', 'save', 'minutary/2026-12-31/1d9378cf65d3e2c859ef2c0ef2b14139-templates.zip', 'ok', 1.8);
INSERT INTO public.journal VALUES (37, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.111082+00', 'file-store', 'save', 'minutary/2026-12-31/670aaf2ddb231fb1df7cc77ea00efad6-snapshot.json', 'ok', 2.3);
INSERT INTO public.journal VALUES (38, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.115718+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (39, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.15426+00', 'file-store', 'load', 'minutary/2026-12-31/670aaf2ddb231fb1df7cc77ea00efad6-snapshot.json', 'ok', 3.8);
INSERT INTO public.journal VALUES (40, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.15811+00', 'file-store', 'load', 'minutary/2026-12-31/1d9378cf65d3e2c859ef2c0ef2b14139-templates.zip', 'ok', 1);
INSERT INTO public.journal VALUES (41, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.161128+00', 'file-store', 'load', 'minutary/2026-12-31/83777222629efcb9a9706d09e6593712-source.docx', 'ok', 1.3);
INSERT INTO public.journal VALUES (42, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.216808+00', 'file-store', 'save', 'minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx', 'ok', 12.6);
INSERT INTO public.journal VALUES (43, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.216888+00', 'file-store', 'save', 'minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin', 'ok', 12.6);
INSERT INTO public.journal VALUES (44, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.162194+00', 'file-store', 'load', 'minutary/2026-12-31/79ae9b4366b4ea5c82c66ed088085bbd-source.docx', 'ok', 0.5);
INSERT INTO public.journal VALUES (45, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.23097+00', 'file-store', 'save', 'minutary/2026-12-31/94793c0b612de7dd0dfa6dd10f810fc7-extract.docx', 'ok', 3.9);
INSERT INTO public.journal VALUES (46, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.23103+00', 'file-store', 'save', 'minutary/2026-12-31/183b90691154e0d957ed5c989e9574f1-block.bin', 'ok', 4);
INSERT INTO public.journal VALUES (47, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.161252+00', 'file-store', 'load', 'minutary/2026-12-31/9207dd13e8d0cbef3a0089aad8083915-source.docx', 'ok', 1.3);
INSERT INTO public.journal VALUES (48, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.279439+00', 'file-store', 'save', 'minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx', 'ok', 8.2);
INSERT INTO public.journal VALUES (49, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.279525+00', 'file-store', 'save', 'minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin', 'ok', 8.2);
INSERT INTO public.journal VALUES (50, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.308808+00', 'task', 'phase', NULL, 'shortening', NULL);
INSERT INTO public.journal VALUES (51, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.346244+00', 'file-store', 'load', 'minutary/2026-12-31/670aaf2ddb231fb1df7cc77ea00efad6-snapshot.json', 'ok', 5.4);
INSERT INTO public.journal VALUES (52, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.351695+00', 'file-store', 'load', 'minutary/2026-12-31/1d9378cf65d3e2c859ef2c0ef2b14139-templates.zip', 'ok', 1);
INSERT INTO public.journal VALUES (53, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.357053+00', 'file-store', 'load', 'minutary/2026-12-31/f5ad74701d9a7ae954e957b25d309431-source.docx', 'ok', 1.9);
INSERT INTO public.journal VALUES (54, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.431706+00', 'file-store', 'save', 'minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx', 'ok', 5);
INSERT INTO public.journal VALUES (55, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.431789+00', 'file-store', 'save', 'minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin', 'ok', 5);
INSERT INTO public.journal VALUES (56, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.43809+00', 'task', 'phase', NULL, 'assembling', NULL);
INSERT INTO public.journal VALUES (57, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.46075+00', 'file-store', 'load', 'minutary/2026-12-31/670aaf2ddb231fb1df7cc77ea00efad6-snapshot.json', 'ok', 1.3);
INSERT INTO public.journal VALUES (65, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.686088+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (58, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.462076+00', 'file-store', 'load', 'minutary/2026-12-31/1d9378cf65d3e2c859ef2c0ef2b14139-templates.zip', 'ok', 0.3);
INSERT INTO public.journal VALUES (59, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.462958+00', 'file-store', 'load', 'minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin', 'ok', 2.3);
INSERT INTO public.journal VALUES (60, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.463046+00', 'file-store', 'load', 'minutary/2026-12-31/183b90691154e0d957ed5c989e9574f1-block.bin', 'ok', 2.3);
INSERT INTO public.journal VALUES (61, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.463097+00', 'file-store', 'load', 'minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin', 'ok', 2.3);
INSERT INTO public.journal VALUES (62, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.463137+00', 'file-store', 'load', 'minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin', 'ok', 2.3);
INSERT INTO public.journal VALUES (63, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.489409+00', 'file-store', 'save', 'minutary/2026-12-31/9a4dc572b282200bf1fce571f758d96c-protocol.docx', 'ok', 2.5);
INSERT INTO public.journal VALUES (64, 'bf209c8f-1a83-4c6a-9347-50ec9267063a', '2026-12-31 00:14:21.497862+00', 'task', 'status', NULL, 'COMPLETED', NULL);
INSERT INTO public.journal VALUES (66, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.70796+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (67, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.70796+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (78, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.82545+00', 'file-store', 'load', 'minutary/2026-12-31/53a8ec6b1009d253e1be3af944968696-snapshot.json', 'ok', 1.6);
INSERT INTO public.journal VALUES (79, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.827111+00', 'file-store', 'load', 'minutary/2026-12-31/b7d17c044201381dd0be9447982765a6-templates.zip', 'ok', 2.9);
INSERT INTO public.journal VALUES (80, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.831251+00', 'file-store', 'load', 'minutary/2026-12-31/6bad1f0d2275aee282af264f48869ab8-source.docx', 'ok', 0.5);
INSERT INTO public.journal VALUES (81, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.863124+00', 'task', 'status', NULL, 'FAILED', NULL);
INSERT INTO public.journal VALUES (84, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.206952+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (85, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.206952+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (98, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.318871+00', 'file-store', 'load', 'minutary/2026-12-31/a0cafe2b49e1b269d732b741e31895bf-revision.json', 'ok', 6.8);
INSERT INTO public.journal VALUES (99, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.346135+00', 'file-store', 'save', 'minutary/2026-12-31/bba7dde4e0fbee18c4f1a691900829ac-templates.zip', 'ok', 13.4);
INSERT INTO public.journal VALUES (100, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.365933+00', 'file-store', 'load', 'minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx', 'ok', 1.7);
INSERT INTO public.journal VALUES (101, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.365979+00', 'file-store', 'load', 'minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin', 'ok', 1.7);
INSERT INTO public.journal VALUES (102, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.365991+00', 'file-store', 'load', 'minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx', 'ok', 1.8);
INSERT INTO public.journal VALUES (103, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.366003+00', 'file-store', 'load', 'minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin', 'ok', 1.8);
INSERT INTO public.journal VALUES (104, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.366016+00', 'file-store', 'load', 'minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx', 'ok', 1.8);
INSERT INTO public.journal VALUES (105, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.366028+00', 'file-store', 'load', 'minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin', 'ok', 1.8);
INSERT INTO public.journal VALUES (106, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.368395+00', 'file-store', 'save', 'minutary/2026-12-31/2989eea0a148e91ec2f8f7295e8cb5b9-snapshot.json', 'ok', 1.3);
INSERT INTO public.journal VALUES (107, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.372088+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (68, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.759758+00', 'file-store', 'load', 'minutary/2026-12-31/4d56439a3af5452faeb4d465a26900a9-revision.json', 'ok', 2.6);
INSERT INTO public.journal VALUES (69, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.781354+00', 'file-store', 'save', 'minutary/2026-12-31/b7d17c044201381dd0be9447982765a6-templates.zip', 'ok', 2.9);
INSERT INTO public.journal VALUES (70, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.788324+00', 'file-store', 'load', 'minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx', 'ok', 0.4);
INSERT INTO public.journal VALUES (71, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.788374+00', 'file-store', 'load', 'minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin', 'ok', 0.4);
INSERT INTO public.journal VALUES (72, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.788388+00', 'file-store', 'load', 'minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx', 'ok', 0.4);
INSERT INTO public.journal VALUES (73, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.7884+00', 'file-store', 'load', 'minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin', 'ok', 0.4);
INSERT INTO public.journal VALUES (74, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.788413+00', 'file-store', 'load', 'minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx', 'ok', 0.5);
INSERT INTO public.journal VALUES (75, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.788437+00', 'file-store', 'load', 'minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin', 'ok', 0.5);
INSERT INTO public.journal VALUES (76, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.789391+00', 'file-store', 'save', 'minutary/2026-12-31/53a8ec6b1009d253e1be3af944968696-snapshot.json', 'ok', 4.2);
INSERT INTO public.journal VALUES (77, 'e8295af1-7653-4c48-8e2a-b44cd0803f92', '2026-12-31 00:14:21.797246+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (82, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.182096+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (83, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.196668+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (86, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.249207+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (87, '2b4ea86f-aaef-48e3-b79c-f913529003a0', '2026-12-31 00:14:22.249207+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (108, '7c764d08-296e-4e33-9128-086d84d9b376', '2026-12-31 00:14:22.755163+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (88, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.285522+00', 'task', 'status', NULL, 'FAILED', NULL);
INSERT INTO public.journal VALUES (89, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.269706+00', 'file-store', 'load', 'minutary/2026-12-31/a0cafe2b49e1b269d732b741e31895bf-revision.json', 'ok', 0.7);
INSERT INTO public.journal VALUES (90, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.321646+00', 'file-store', 'save', 'minutary/2026-12-31/3c1677deffe61032f72223cedef62e27-templates.zip', 'ok', 11.4);
INSERT INTO public.journal VALUES (91, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.341603+00', 'file-store', 'load', 'minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx', 'ok', 4.8);
INSERT INTO public.journal VALUES (92, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.341649+00', 'file-store', 'load', 'minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin', 'ok', 4.8);
INSERT INTO public.journal VALUES (93, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.341662+00', 'file-store', 'load', 'minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx', 'ok', 4.9);
INSERT INTO public.journal VALUES (94, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.341674+00', 'file-store', 'load', 'minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin', 'ok', 4.9);
INSERT INTO public.journal VALUES (95, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.341685+00', 'file-store', 'load', 'minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx', 'ok', 4.9);
INSERT INTO public.journal VALUES (96, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.341695+00', 'file-store', 'load', 'minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin', 'ok', 4.9);
INSERT INTO public.journal VALUES (97, '99eca7d4-e3f6-42c5-a7dd-814965741204', '2026-12-31 00:14:22.347102+00', 'file-store', 'save', 'minutary/2026-12-31/469619c3bc9260fd78ef9ca18f9b020f-snapshot.json', 'ok', 5.6);
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/0bec88ea2a29d09ca5fa2fa20dab215c-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/3e31c51cdd55538d9df120e924cb304a-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/6be410deffa8d76bd7f0c30f8f2827a2-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/18e6ba758d74472746020bb622ccdfb2-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/1bb80ef19634564fcfca5641387fb81c-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/1d5e92db96dcb58f7c6979c1362af86d-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/43679f1228960b0326746b3da0d6abf4-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/6df800b856adc3f98db514aca39d6146-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/8b65ae9ad4496aaf24c0f0dcab609fd6-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/a2ed4b78f81c235449ece194ef924314-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/c69b62b46f35e280d94baf663a3582e9-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/ce9463aa46d50d707d221c32db827cf5-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/e7f63cb3e3774d747d61e845732cd1f5-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/357923aa53a33aec70f859555a918d0c-protocol.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/a482efe3cdaeacc48eeb5f393d03e421-snapshot.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/cdcbe2c2be02b0f49f64194a2bda291a-templates.zip');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/316128debcee69d40c5bfe2ca1e38f81-signature');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/79ae9b4366b4ea5c82c66ed088085bbd-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/83777222629efcb9a9706d09e6593712-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/9207dd13e8d0cbef3a0089aad8083915-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/96eb1a97c389a37ff275381f9454ffc0-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/f5ad74701d9a7ae954e957b25d309431-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/183b90691154e0d957ed5c989e9574f1-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/94793c0b612de7dd0dfa6dd10f810fc7-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/1d9378cf65d3e2c859ef2c0ef2b14139-templates.zip');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/670aaf2ddb231fb1df7cc77ea00efad6-snapshot.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/9a4dc572b282200bf1fce571f758d96c-protocol.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/4d56439a3af5452faeb4d465a26900a9-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/6bad1f0d2275aee282af264f48869ab8-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/33f74b2263403e2bd1022bf138d16d5c-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-31/a0cafe2b49e1b269d732b741e31895bf-revision.json');
INSERT INTO public.links VALUES ('6e0d54d5-f6d2-45da-98c8-e15839d34970', '7337d2fb1116d748880e96db54d5aef470900ed3c75b58e6a25228f1ba2aa749', '307986b1-8818-43e0-ab82-0f15443b673d', '["1"]', 'member', 'The bank', 'local', '2026-12-31 00:14:20.288149+00', '2027-01-30 00:14:20.288149+00', 'local', '2026-12-31 00:14:20.322803+00');
INSERT INTO public.protocols VALUES ('307986b1-8818-43e0-ab82-0f15443b673d', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', 1, 'default', '{"fingerprint":"41f8323c11745f8cf0b62a65693d9433b58d785841572c4e96c9743e16a24720","contentFingerprint":"b66147f9e6b8a2cc4a343cafe710e13821c51678be8bf808af6ccc393afe5e40","committeeType":"default","fileKey":"minutary/2026-12-31/357923aa53a33aec70f859555a918d0c-protocol.docx","snapshotKey":"minutary/2026-12-31/a482efe3cdaeacc48eeb5f393d03e421-snapshot.json","kitKey":"minutary/2026-12-31/cdcbe2c2be02b0f49f64194a2bda291a-templates.zip","correction":null,"serverRules":null,"questions":[{"number":"1","title":"Об утверждении сметы на 2026 год","outcome":"adopted","reused":false,"votes":{"for":18,"against":2,"abstain":1,"recused":0,"absent":3},"weights":{"for":"1166.8","against":"114.6","abstain":"59.1","recused":"0","absent":"123.6"}},{"number":"2","title":"О капитальном ремонте кровли","outcome":"adopted","reused":false,"votes":{"for":20,"against":1,"abstain":0,"recused":0,"absent":3},"weights":{"for":"1281.4","against":"59.1","abstain":"0","recused":"0","absent":"123.6"},"actions":[{"id":"cac74a24-b4c3-516f-b74f-f7ba0615f5c8","text":"Собрать предложения трёх подрядчиков","owners":["Воронцов И.А."],"due":"в течение месяца"}]},{"number":"3","title":"Об установке шлагбаума","outcome":"rejected","reused":false,"votes":{"for":15,"against":6,"abstain":0,"recused":0,"absent":3},"weights":{"for":"952.9","against":"387.6","abstain":"0","recused":"0","absent":"123.6"}},{"number":"4","title":"О выборах правления","outcome":"adopted","reused":false,"votes":null,"election":{"elected":["Агеева Нина Петровна","Лебедева Ольга Николаевна","Фролов Юрий Семёнович"],"tied":[],"vacant":0}},{"number":"5","title":"О вознаграждении председателя правления","outcome":"adopted","reused":false,"votes":null,"weights":{"for":"702.4","against":"398.1","abstain":"96.7","recused":"0","absent":"123.6","notVoting":"102.1","invalid":"41.2"}}],"warnings":[],"parts":[{"questionKey":"1","number":"1","fingerprint":"3d84c04258e03ac27f47b4021dfae9b3f4e535a342204f3f2025bd1bb6077d3e","contentFingerprint":"415f4c6a5cf1186287ce83623ee0c458414a1ebf50d183a88c3422c2834c3fd9","extractId":"ad273b0c-1ae5-439f-8f63-5916a95dc857","piece":{"extractKey":"minutary/2026-12-31/ce9463aa46d50d707d221c32db827cf5-extract.docx","blockKey":"minutary/2026-12-31/6df800b856adc3f98db514aca39d6146-block.bin","warnings":[],"extractSha256":"7559d2e8704d66489eb23033148c9cfd76c1685f3a28acfd2c58378e7ff18bde","blockSha256":"773e57e1d013d1e5a76fb1519ba09bc8766f708a1fdcb5c3177b6c92842d57ff"}},{"questionKey":"2","number":"2","fingerprint":"dbfa8aa41b88b5ca156908020545c932fe13a6ec2c5dd61d110287bdf3e590ce","contentFingerprint":"723af4ea554b4d72cd79887366bdd1ebbd2e85ad7a0982562e420c9a73d9a2f2","extractId":"7acd5763-c837-4fa6-9b62-b4b33aee0f29","piece":{"extractKey":"minutary/2026-12-31/a2ed4b78f81c235449ece194ef924314-extract.docx","blockKey":"minutary/2026-12-31/c69b62b46f35e280d94baf663a3582e9-block.bin","warnings":[],"extractSha256":"a6a4941d2d808a95f374b0d68c8a788d2b76c93937fd511f663c0aff8f9c313f","blockSha256":"8eed1c528788ab0da94ba2699783bdc8559b2853acc499f8d95b645d2c50acd3"}},{"questionKey":"3","number":"3","fingerprint":"8022fd2d1b2f346118265f26658dd5ca73c46029531f97ea1a41bdbc94e9959e","contentFingerprint":"e2694706672d72e6f5af9f1f904a170d0fb784d89f8877b0013ddd2f8a6b1f68","extractId":"45140e7b-1209-4dd0-9e77-d5a2232671b0","piece":{"extractKey":"minutary/2026-12-31/1bb80ef19634564fcfca5641387fb81c-extract.docx","blockKey":"minutary/2026-12-31/e7f63cb3e3774d747d61e845732cd1f5-block.bin","warnings":[],"extractSha256":"fe910cee4ec5560ccd7b37b2b167ec16f0d5fa984f6b2ef861589cc64d1bce39","blockSha256":"15f00bc5a6adc1a66a984d5a9ee43cf2d9d9ff6f0aa61645db8d5d0216dc4190"}},{"questionKey":"4","number":"4","fingerprint":"c3289a41f3f02edbf1562c027dd349fd0c098ec653a93b58780f312ea164b29c","contentFingerprint":"754d02a078e1a1111e1d659d190eebcd65bf2fe124bab7b3ec0b70947acebe63","extractId":"38ea6e48-6da4-4386-aa82-a3ab4348fb1f","piece":{"extractKey":"minutary/2026-12-31/43679f1228960b0326746b3da0d6abf4-extract.docx","blockKey":"minutary/2026-12-31/8b65ae9ad4496aaf24c0f0dcab609fd6-block.bin","warnings":[],"extractSha256":"f7bb12475ff7a5634b42cb41112f3b82d0fb9acae840338f9155f230d10525d0","blockSha256":"125c8d23be208d9e2e8d5a3424770031b87eed1ec19816172e55fe736071429d"}},{"questionKey":"5","number":"5","fingerprint":"aa17395368ac0425a7ff2ba0989563c6b218d796fca191f11735d7e9a5d11079","contentFingerprint":"4b0d9a6c25f2dfc73aff18b1da9a1ca1440c8c003c8ebcf46ccff4559820f901","extractId":"9c986f05-91bc-4e7f-8757-320409a8d7d5","piece":{"extractKey":"minutary/2026-12-31/1d5e92db96dcb58f7c6979c1362af86d-extract.docx","blockKey":"minutary/2026-12-31/18e6ba758d74472746020bb622ccdfb2-block.bin","warnings":[],"extractSha256":"63398e65bf2054b82dd7752f2b1b6372d9f0c8c68a2b7055ec1e27da3bd1917a","blockSha256":"9c21ae3ca01bd8e186b61247e53259b063fe0be1f829059532a80b0ee0976ec1"}}],"fileSha256":"1029eac30eff2e211445b84fa9637e730e1fca6cc0044b11a1e3503e85f37a40","snapshotSha256":"ec3fdd174b23437427c63a292086150129e80db5f3a997383196173dfa1f2587","corrections":[],"extractContents":{"1":"415f4c6a5cf1186287ce83623ee0c458414a1ebf50d183a88c3422c2834c3fd9","2":"723af4ea554b4d72cd79887366bdd1ebbd2e85ad7a0982562e420c9a73d9a2f2","3":"e2694706672d72e6f5af9f1f904a170d0fb784d89f8877b0013ddd2f8a6b1f68","4":"754d02a078e1a1111e1d659d190eebcd65bf2fe124bab7b3ec0b70947acebe63","5":"4b0d9a6c25f2dfc73aff18b1da9a1ca1440c8c003c8ebcf46ccff4559820f901"},"publicFile":null,"attachments":{}}', 'local', '2026-12-31 00:14:19.421649+00', 'local', '2026-12-31 00:14:19.551104+00', '{"organization": "\u0422\u0421\u0416 \u00ab\u041a\u043b\u0435\u043d\u043e\u0432\u0430\u044f, 7\u00bb", "committee": "\u041e\u0431\u0449\u0435\u0435 \u0441\u043e\u0431\u0440\u0430\u043d\u0438\u0435 \u0441\u043e\u0431\u0441\u0442\u0432\u0435\u043d\u043d\u0438\u043a\u043e\u0432 \u043f\u043e\u043c\u0435\u0449\u0435\u043d\u0438\u0439", "number": "1/2026", "date": "2026-05-23", "questions": 5}', '2026-05-23', 'тсж «кленовая, 7» общее собрание собственников помещений 1/2026 2026-05-23 23.05.2026 об утверждении сметы на 2026 год о капитальном ремонте кровли об установке шлагбаума о выборах правления о вознаграждении председателя правления');
INSERT INTO public.protocols VALUES ('a2bae242-5e39-43fc-a890-23cfcc87f6ba', '866211e5-de14-4707-a2f6-99fe954b6c9a', 1, 'finance', '{"fingerprint":"c745b48308e360acb919c69258ab76f39e1fefddfc202dc550c0e7a3348a9e00","contentFingerprint":"c1ee030d624f84173d1263ee383b0068dd93d1787e79602c0d9975ca0871d62a","committeeType":"finance","fileKey":"minutary/2026-12-31/9a4dc572b282200bf1fce571f758d96c-protocol.docx","snapshotKey":"minutary/2026-12-31/670aaf2ddb231fb1df7cc77ea00efad6-snapshot.json","kitKey":"minutary/2026-12-31/1d9378cf65d3e2c859ef2c0ef2b14139-templates.zip","correction":null,"serverRules":{},"questions":[{"number":"1","title":"Crane 1","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"2","title":"Crane 2","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"3","title":"Crane 3","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"4","title":"Loan","outcome":"external","reused":false,"votes":null}],"warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"parts":[{"questionKey":"1","number":"1","fingerprint":"b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2","contentFingerprint":"0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f","extractId":"d8d90388-a615-4604-9827-0863f9cd96e9","piece":{"extractKey":"minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx","blockKey":"minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}},{"questionKey":"2","number":"2","fingerprint":"f122b64db78f3692a945aa878e59ce5dff0b256940028bf74a6ff604ff23ee36","contentFingerprint":"e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d","extractId":"f8d5b817-2e0d-4cee-9446-6dba636c125e","piece":{"extractKey":"minutary/2026-12-31/94793c0b612de7dd0dfa6dd10f810fc7-extract.docx","blockKey":"minutary/2026-12-31/183b90691154e0d957ed5c989e9574f1-block.bin","warnings":[],"extractSha256":"66ddc2873280f85f499257841e203bb889b4a0bcd10da1be993df20edfddfdba","blockSha256":"34b9c290ac8ce1bcb48884c3059c642029a892f5f9c44e0b6b1deb4d74e1fa4d"}},{"questionKey":"3","number":"3","fingerprint":"5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566","contentFingerprint":"1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71","extractId":"82e37b96-e5de-47ad-8935-e84570b07739","piece":{"extractKey":"minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx","blockKey":"minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}},{"questionKey":"4","number":"4","fingerprint":"ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c","contentFingerprint":"ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab","extractId":null,"piece":{"extractKey":"minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx","blockKey":"minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}}],"fileSha256":"a6550be3709d84b02af220a74adf6e3661d1d66c2e2c3b285815cd602ec64b2e","snapshotSha256":"e1acdb619775cab5c04418dcb7c7eb09f74bce370168632db859bbb5396dbaae","corrections":[],"extractContents":{"1":"0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f","2":"e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d","3":"1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71","4":"ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab"},"publicFile":null,"attachments":{}}', 'local', '2026-12-31 00:14:21.500697+00', 'local', '2026-12-31 00:14:21.598876+00', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', '2026-04-18', 'harbour works ltd finance committee 7 2026-04-18 18.04.2026 crane 1 crane 2 crane 3 loan');
INSERT INTO public.registered_versions VALUES (1626749212357296128, '307986b1-8818-43e0-ab82-0f15443b673d', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', 'default', 'Общее собрание собственников помещений', '1/2026', '2026-05-23', false);
INSERT INTO public.registered_versions VALUES (1626671574468263936, 'a2bae242-5e39-43fc-a890-23cfcc87f6ba', '866211e5-de14-4707-a2f6-99fe954b6c9a', 'finance', 'Finance Committee', '7', '2026-04-18', false);
INSERT INTO public.revisions VALUES ('3368ce2b-fe68-4586-8171-2d4c63f28b4d', 1, 'minutary/2026-12-31/3e31c51cdd55538d9df120e924cb304a-revision.json', 'local', '2026-12-31 00:14:18.389249+00', 'd4d94d2c5bd66e99d1842ca95ea7cbe3217c41e0e3249649aa86f66eea8ff151', 0, 'e78cf1c97ae2159903b0139180785786b212b4d500eee1210d474d09acb447f3', '{"organization": "\u0422\u0421\u0416 \u00ab\u041a\u043b\u0435\u043d\u043e\u0432\u0430\u044f, 7\u00bb", "committee": "\u041e\u0431\u0449\u0435\u0435 \u0441\u043e\u0431\u0440\u0430\u043d\u0438\u0435 \u0441\u043e\u0431\u0441\u0442\u0432\u0435\u043d\u043d\u0438\u043a\u043e\u0432 \u043f\u043e\u043c\u0435\u0449\u0435\u043d\u0438\u0439", "number": "1/2026", "date": "2026-05-23", "questions": 5}', NULL, NULL, NULL);
INSERT INTO public.revisions VALUES ('866211e5-de14-4707-a2f6-99fe954b6c9a', 1, 'minutary/2026-12-31/96eb1a97c389a37ff275381f9454ffc0-revision.json', 'local', '2026-12-31 00:14:20.948032+00', 'b26f73573a84c16c3875ceb99dc37df397e0ee24684c714b7358884106152671', 0, '880d574a0808571e8fe0d9a778867bcb4e38904f7c93d73915f4047a90550dc7', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', NULL, NULL, NULL);
INSERT INTO public.revisions VALUES ('866211e5-de14-4707-a2f6-99fe954b6c9a', 2, 'minutary/2026-12-31/4d56439a3af5452faeb4d465a26900a9-revision.json', 'local', '2026-12-31 00:14:21.668685+00', '3c37d67411ad990254af9671fb00604e5fdf439ac62af84d78ea945afd4dab0d', 1, '91c3993d2e22a5e17cfc12546e30e53b7f3e7c3e87d859ca4fa21f5526c341d7', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', '[{"path": "correction", "action": "added", "question": null, "title": null, "before": null, "after": {"date": "2026-05-02", "reason": "The wrong draft"}}, {"path": "files.drafts/2.docx", "action": "changed", "question": null, "title": null, "before": "0280331db81326d2cae60a5d74c0aedd50f8bcc5b90a88183c56be55047d55ae", "after": "86edbaa24831badfa0a8b04bb410141e2ee4182b6d0014493fe262a7a331c20b"}]', 2, NULL);
INSERT INTO public.revisions VALUES ('866211e5-de14-4707-a2f6-99fe954b6c9a', 3, 'minutary/2026-12-31/a0cafe2b49e1b269d732b741e31895bf-revision.json', 'local', '2026-12-31 00:14:22.164573+00', '715b66a417503c1388bf81adc477b7c1da34c9458c730442a976349b7735913f', 2, '40d401017f9bcc218f5ef58766dd5ed467aacf7f94181b863beeffd46306f119', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', '[{"path": "files.drafts/2.docx", "action": "changed", "question": null, "title": null, "before": "86edbaa24831badfa0a8b04bb410141e2ee4182b6d0014493fe262a7a331c20b", "after": "c095d9cd2a9c7eb393f867914367803c97c09a671e7b5d5dd147d1238bc28ac8"}]', 1, NULL);
INSERT INTO public.signature_files VALUES ('307986b1-8818-43e0-ab82-0f15443b673d', 1, 'signatures/protocol.docx.signed-1.sig', 'minutary/2026-12-31/316128debcee69d40c5bfe2ca1e38f81-signature', 'b65201bdbf2c9faa2966663de51f0c92a15b6da6665511c6c10f828a1bc3c349', '[{"id": "92960bd0371d8c2804e69cf4a6b20322", "document": "protocol.docx", "file": "signatures/protocol.docx.signed-1.sig", "format": "cms", "signer": "Finch", "subject": "Common Name: Finch", "issuer": "Test Authority", "certificate_sha256": "67d24cc8002b44aee4f6b6f428cbb14cbc39a364109e5ad182274cb992e7b900", "signed_at": "2026-12-31T00:14:19Z", "timestamped": false, "status": "unchecked", "revocation_checked": false, "notes": [{"code": "SIGNATURE_NOTE", "message": "It fits the document, but who made it was not checked: no trusted authorities are given.", "question": null, "file": null, "line": null, "id": "signature.no_authorities"}]}]', 'local', '2026-12-31 00:14:20.26206+00');
INSERT INTO public.sweeps VALUES ('2026-12-31 00:14:15.755681+00');
INSERT INTO public.task_questions VALUES ('6aa5ac8a-3218-41a8-aec2-0795b8a90568', 1, '2', '2', false, false, 'dbfa8aa41b88b5ca156908020545c932fe13a6ec2c5dd61d110287bdf3e590ce', '723af4ea554b4d72cd79887366bdd1ebbd2e85ad7a0982562e420c9a73d9a2f2', 1, false, '7acd5763-c837-4fa6-9b62-b4b33aee0f29', '{"extractKey":"minutary/2026-12-31/a2ed4b78f81c235449ece194ef924314-extract.docx","blockKey":"minutary/2026-12-31/c69b62b46f35e280d94baf663a3582e9-block.bin","warnings":[],"extractSha256":"a6a4941d2d808a95f374b0d68c8a788d2b76c93937fd511f663c0aff8f9c313f","blockSha256":"8eed1c528788ab0da94ba2699783bdc8559b2853acc499f8d95b645d2c50acd3"}');
INSERT INTO public.task_questions VALUES ('6aa5ac8a-3218-41a8-aec2-0795b8a90568', 0, '1', '1', false, false, '3d84c04258e03ac27f47b4021dfae9b3f4e535a342204f3f2025bd1bb6077d3e', '415f4c6a5cf1186287ce83623ee0c458414a1ebf50d183a88c3422c2834c3fd9', 0, false, 'ad273b0c-1ae5-439f-8f63-5916a95dc857', '{"extractKey":"minutary/2026-12-31/ce9463aa46d50d707d221c32db827cf5-extract.docx","blockKey":"minutary/2026-12-31/6df800b856adc3f98db514aca39d6146-block.bin","warnings":[],"extractSha256":"7559d2e8704d66489eb23033148c9cfd76c1685f3a28acfd2c58378e7ff18bde","blockSha256":"773e57e1d013d1e5a76fb1519ba09bc8766f708a1fdcb5c3177b6c92842d57ff"}');
INSERT INTO public.task_questions VALUES ('6aa5ac8a-3218-41a8-aec2-0795b8a90568', 2, '3', '3', false, false, '8022fd2d1b2f346118265f26658dd5ca73c46029531f97ea1a41bdbc94e9959e', 'e2694706672d72e6f5af9f1f904a170d0fb784d89f8877b0013ddd2f8a6b1f68', 2, false, '45140e7b-1209-4dd0-9e77-d5a2232671b0', '{"extractKey":"minutary/2026-12-31/1bb80ef19634564fcfca5641387fb81c-extract.docx","blockKey":"minutary/2026-12-31/e7f63cb3e3774d747d61e845732cd1f5-block.bin","warnings":[],"extractSha256":"fe910cee4ec5560ccd7b37b2b167ec16f0d5fa984f6b2ef861589cc64d1bce39","blockSha256":"15f00bc5a6adc1a66a984d5a9ee43cf2d9d9ff6f0aa61645db8d5d0216dc4190"}');
INSERT INTO public.task_questions VALUES ('6aa5ac8a-3218-41a8-aec2-0795b8a90568', 3, '4', '4', false, false, 'c3289a41f3f02edbf1562c027dd349fd0c098ec653a93b58780f312ea164b29c', '754d02a078e1a1111e1d659d190eebcd65bf2fe124bab7b3ec0b70947acebe63', 3, false, '38ea6e48-6da4-4386-aa82-a3ab4348fb1f', '{"extractKey":"minutary/2026-12-31/43679f1228960b0326746b3da0d6abf4-extract.docx","blockKey":"minutary/2026-12-31/8b65ae9ad4496aaf24c0f0dcab609fd6-block.bin","warnings":[],"extractSha256":"f7bb12475ff7a5634b42cb41112f3b82d0fb9acae840338f9155f230d10525d0","blockSha256":"125c8d23be208d9e2e8d5a3424770031b87eed1ec19816172e55fe736071429d"}');
INSERT INTO public.task_questions VALUES ('6aa5ac8a-3218-41a8-aec2-0795b8a90568', 4, '5', '5', false, false, 'aa17395368ac0425a7ff2ba0989563c6b218d796fca191f11735d7e9a5d11079', '4b0d9a6c25f2dfc73aff18b1da9a1ca1440c8c003c8ebcf46ccff4559820f901', 4, false, '9c986f05-91bc-4e7f-8757-320409a8d7d5', '{"extractKey":"minutary/2026-12-31/1d5e92db96dcb58f7c6979c1362af86d-extract.docx","blockKey":"minutary/2026-12-31/18e6ba758d74472746020bb622ccdfb2-block.bin","warnings":[],"extractSha256":"63398e65bf2054b82dd7752f2b1b6372d9f0c8c68a2b7055ec1e27da3bd1917a","blockSha256":"9c21ae3ca01bd8e186b61247e53259b063fe0be1f829059532a80b0ee0976ec1"}');
INSERT INTO public.task_questions VALUES ('bf209c8f-1a83-4c6a-9347-50ec9267063a', 2, '3', '3', false, false, '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', 2, false, '82e37b96-e5de-47ad-8935-e84570b07739', '{"extractKey":"minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx","blockKey":"minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}');
INSERT INTO public.task_questions VALUES ('bf209c8f-1a83-4c6a-9347-50ec9267063a', 1, '2', '2', false, false, 'f122b64db78f3692a945aa878e59ce5dff0b256940028bf74a6ff604ff23ee36', 'e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d', 1, false, 'f8d5b817-2e0d-4cee-9446-6dba636c125e', '{"extractKey":"minutary/2026-12-31/94793c0b612de7dd0dfa6dd10f810fc7-extract.docx","blockKey":"minutary/2026-12-31/183b90691154e0d957ed5c989e9574f1-block.bin","warnings":[],"extractSha256":"66ddc2873280f85f499257841e203bb889b4a0bcd10da1be993df20edfddfdba","blockSha256":"34b9c290ac8ce1bcb48884c3059c642029a892f5f9c44e0b6b1deb4d74e1fa4d"}');
INSERT INTO public.task_questions VALUES ('bf209c8f-1a83-4c6a-9347-50ec9267063a', 0, '1', '1', false, false, 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', 0, false, 'd8d90388-a615-4604-9827-0863f9cd96e9', '{"extractKey":"minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx","blockKey":"minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}');
INSERT INTO public.task_questions VALUES ('bf209c8f-1a83-4c6a-9347-50ec9267063a', 3, '4', '4', true, false, 'ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, false, NULL, '{"extractKey":"minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx","blockKey":"minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}');
INSERT INTO public.task_questions VALUES ('e8295af1-7653-4c48-8e2a-b44cd0803f92', 0, '1', '1', false, false, 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', NULL, true, 'd8d90388-a615-4604-9827-0863f9cd96e9', '{"extractKey":"minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx","blockKey":"minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}');
INSERT INTO public.task_questions VALUES ('e8295af1-7653-4c48-8e2a-b44cd0803f92', 1, '2', '2', false, true, 'a1c6d17791d4a4699a3d9af4fdebe74d102e817469f523f49be48a8809641ddd', 'ececacd58ae533ded0332eb2d76adfc6c38f17920ae6c1b3952f8914b19ad761', 0, false, '9f0d877f-fdcc-4fde-b146-a11b3f66826a', NULL);
INSERT INTO public.task_questions VALUES ('e8295af1-7653-4c48-8e2a-b44cd0803f92', 2, '3', '3', false, false, '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', NULL, true, '82e37b96-e5de-47ad-8935-e84570b07739', '{"extractKey":"minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx","blockKey":"minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}');
INSERT INTO public.task_questions VALUES ('2b4ea86f-aaef-48e3-b79c-f913529003a0', 0, '1', '1', false, false, 'b87f8ddc381d674737a406d44426a096e3d2b4aaf45a3bb0b1e321ec3fd868b2', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', NULL, true, 'd8d90388-a615-4604-9827-0863f9cd96e9', '{"extractKey":"minutary/2026-12-31/93777e893a791b77bd04fff65401f864-extract.docx","blockKey":"minutary/2026-12-31/027ebf9ac7931181cb06c330c6ed03a1-block.bin","warnings":[],"extractSha256":"e83d220704cd37f8c2cae807c120dae5ec44b5e6de8a8453c7efe7a45d6284ef","blockSha256":"1a4f49e9864d6faa876052329f737dc1f78e9fc51b060b42eb8ed3268e462ea7"}');
INSERT INTO public.task_questions VALUES ('e8295af1-7653-4c48-8e2a-b44cd0803f92', 3, '4', '4', true, false, 'ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, true, NULL, '{"extractKey":"minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx","blockKey":"minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}');
INSERT INTO public.task_questions VALUES ('2b4ea86f-aaef-48e3-b79c-f913529003a0', 1, '2', '2', false, true, '77554ae1743fcca34059820d9abcb514ea523724f81dc97b0cd691e6ec11f90a', '8bf5f5c9cf1118e2d7b79f9f93a4c407c35b40d3223a429f0e0b0f84658b0b90', 0, false, '714d4c76-de93-495b-a084-df8a4fc5834b', NULL);
INSERT INTO public.task_questions VALUES ('2b4ea86f-aaef-48e3-b79c-f913529003a0', 2, '3', '3', false, false, '5ce7229da8527f2c827d4d6cd1ca3337439bdb1ac444bc11e39a36392dc8b566', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', NULL, true, '82e37b96-e5de-47ad-8935-e84570b07739', '{"extractKey":"minutary/2026-12-31/2388066898b94317d7dc049446d8614d-extract.docx","blockKey":"minutary/2026-12-31/6a2069329464bc8356c6590c894777c4-block.bin","warnings":[],"extractSha256":"abde153d7754ab50b2308c0de7cf9382f7e405c5ff1b02168ae2fb0362bcfc4d","blockSha256":"23709f2c6019f2d951d58194bd2c0a8620dfce9a1bcbeb4a019d4db21598b85c"}');
INSERT INTO public.task_questions VALUES ('2b4ea86f-aaef-48e3-b79c-f913529003a0', 3, '4', '4', true, false, 'ce78675d3eec6e6111fbf550460aa3dd4a301e442a418c6e8134d81c477fd54c', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, true, NULL, '{"extractKey":"minutary/2026-12-31/f2219b8d3a8cef9fa88a776cf1a1b9c9-extract.docx","blockKey":"minutary/2026-12-31/d1e07fd450c61a66137f6b3c76a58ee6-block.bin","warnings":[{"code":"PRKK_TRIMMED","message":"Question 4, file drafts/4.docx: Left out as heading: «EXTRACT FROM MINUTES No. 3» (lines: 1, words: 5). Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","question":"4","file":"drafts/4.docx","line":null,"leftOut":[{"reason":"heading","firstWords":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"tables":0,"pictures":0},{"reason":"signature","firstWords":"Chair ________ A. Stone","lines":1,"words":4,"tables":0,"pictures":0}],"id":"left_out.lines","params":{"reason":{"message":"Left out as heading","id":"left_out.heading","params":{}},"start":"EXTRACT FROM MINUTES No. 3","lines":1,"words":5,"then":[{"message":"Left out as signatures: «Chair ________ A. Stone» (lines: 1, words: 4).","id":"left_out.lines","params":{"reason":{"message":"Left out as signatures","id":"left_out.signature","params":{}},"start":"Chair ________ A. Stone","lines":1,"words":4}}],"where":[{"message":"Question 4, file drafts/4.docx","id":"owner.with_file","params":{"owner":{"message":"Question 4","id":"field.question","params":{"number":"4"}},"file":"drafts/4.docx"}}]}}],"extractSha256":"777c0dc926e9ad4a952a0afdf6ba50024168e11116179305e7faf39405f6634c","blockSha256":"fc2896a57af9f53180892f7bfa95dced55d1397a8c36c19bc202e74f5cbdd216"}');
INSERT INTO public.tasks VALUES ('6aa5ac8a-3218-41a8-aec2-0795b8a90568', '3368ce2b-fe68-4586-8171-2d4c63f28b4d', 'COMPLETED', 'finished', 'local', NULL, 'default', NULL, 5, 5, '307986b1-8818-43e0-ab82-0f15443b673d', NULL, '{"traceparent": "00-933fcc9bf031290bae5a6c24bf2700ab-af3f533dcecc368f-01"}', '{"version":2,"taskId":"6aa5ac8a-3218-41a8-aec2-0795b8a90568","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:14:18.644819Z","step":"end","stepBegan":"2026-12-31T00:14:19.409536Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-31/a482efe3cdaeacc48eeb5f393d03e421-snapshot.json","sha256":"ec3fdd174b23437427c63a292086150129e80db5f3a997383196173dfa1f2587"},"sequence":1,"fingerprint":"41f8323c11745f8cf0b62a65693d9433b58d785841572c4e96c9743e16a24720","signedId":null,"missing":5,"uncut":0},"sent":5,"suspended":null}', NULL, '2026-12-31 00:14:18.427657+00', '2026-12-31 00:14:19.409536+00', '2026-12-31 00:14:19.409536+00');
INSERT INTO public.tasks VALUES ('bf209c8f-1a83-4c6a-9347-50ec9267063a', '866211e5-de14-4707-a2f6-99fe954b6c9a', 'COMPLETED', 'finished', 'local', NULL, 'finance', NULL, 4, 4, 'a2bae242-5e39-43fc-a890-23cfcc87f6ba', NULL, '{"traceparent": "00-ee0b85f4d9d3c2d230278afc021e22f4-4aa8fbfc8647458d-01"}', '{"version":2,"taskId":"bf209c8f-1a83-4c6a-9347-50ec9267063a","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:14:21.021068Z","step":"end","stepBegan":"2026-12-31T00:14:21.497862Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-31/670aaf2ddb231fb1df7cc77ea00efad6-snapshot.json","sha256":"e1acdb619775cab5c04418dcb7c7eb09f74bce370168632db859bbb5396dbaae"},"sequence":1,"fingerprint":"c745b48308e360acb919c69258ab76f39e1fefddfc202dc550c0e7a3348a9e00","signedId":null,"missing":3,"uncut":1},"sent":3,"suspended":null}', NULL, '2026-12-31 00:14:20.984353+00', '2026-12-31 00:14:21.497862+00', '2026-12-31 00:14:21.497862+00');
INSERT INTO public.tasks VALUES ('e8295af1-7653-4c48-8e2a-b44cd0803f92', '866211e5-de14-4707-a2f6-99fe954b6c9a', 'FAILED', 'finished', 'local', NULL, 'finance', NULL, 4, 3, NULL, '{"code":"SOURCE_UNREADABLE","message":"Question 2, file drafts/2.docx: it is a PDF; give the Word file that it was made from","question":"2","file":null,"line":null,"id":"word.is_pdf","params":{"where":[{"message":"Question 2, file drafts/2.docx","id":"owner.with_file","params":{"owner":{"message":"Question 2","id":"field.question","params":{"number":"2"}},"file":"drafts/2.docx"}}]}}', '{"traceparent": "00-511f20fe91f667a5c64f0dad0a0f2028-50fb02c20f8b06bd-01"}', '{"version":2,"taskId":"e8295af1-7653-4c48-8e2a-b44cd0803f92","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:14:21.707960Z","step":"end","stepBegan":"2026-12-31T00:14:21.863124Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-31/53a8ec6b1009d253e1be3af944968696-snapshot.json","sha256":"d25da1652b62eb6b1dad9deb7775fada35e11a300819e428de4509076d720b54"},"sequence":2,"fingerprint":"a441bed716836a81c92344c63c720b9c4bcba02a6c49cbb870514556964f2212","signedId":"a2bae242-5e39-43fc-a890-23cfcc87f6ba","missing":1,"uncut":0},"sent":1,"suspended":null}', NULL, '2026-12-31 00:14:21.686088+00', '2026-12-31 00:14:21.863124+00', '2026-12-31 00:14:21.863124+00');
INSERT INTO public.tasks VALUES ('99eca7d4-e3f6-42c5-a7dd-814965741204', '866211e5-de14-4707-a2f6-99fe954b6c9a', 'FAILED', 'finished', 'local', NULL, 'finance', NULL, 0, 0, NULL, '{"code":"CANCELLED","message":"The task was cancelled.","question":null,"file":null,"line":null,"id":"saga.cancelled"}', '{"traceparent": "00-3c815292978594e72cdb3bd0070d6476-cbb625941a13cca8-01"}', '{"version":2,"taskId":"99eca7d4-e3f6-42c5-a7dd-814965741204","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:14:22.206952Z","step":"end","stepBegan":"2026-12-31T00:14:22.285522Z","open":{},"loaded":null,"sent":0,"suspended":null}', NULL, '2026-12-31 00:14:22.182096+00', '2026-12-31 00:14:22.285522+00', '2026-12-31 00:14:22.285522+00');
INSERT INTO public.tasks VALUES ('2b4ea86f-aaef-48e3-b79c-f913529003a0', '866211e5-de14-4707-a2f6-99fe954b6c9a', 'IN_PROGRESS', 'extracting', 'local', NULL, 'finance', NULL, 4, 3, NULL, NULL, '{"traceparent": "00-6843e10fbe57cab848b029d712591833-3e370bf235c3da55-01"}', '{"version":2,"taskId":"2b4ea86f-aaef-48e3-b79c-f913529003a0","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-07T00:14:22.249207Z","step":"extract","stepBegan":"2026-12-31T00:14:22.372088Z","open":{"0":{"number":1,"underWay":true,"due":"2026-12-31T00:15:22.372088Z","faults":{},"queuedSince":null}},"loaded":{"snapshot":{"key":"minutary/2026-12-31/2989eea0a148e91ec2f8f7295e8cb5b9-snapshot.json","sha256":"7c619b18d59dfca9c2f06233c3062d48478a81c333c41e7c811d95e0dea33571"},"sequence":4,"fingerprint":"196db80bd876beb021f6638c89dd66825f4cdd95c818658b6eaa6bc363eefa7b","signedId":"a2bae242-5e39-43fc-a890-23cfcc87f6ba","missing":1,"uncut":0},"sent":1,"suspended":null}', '2026-12-31 00:15:22.372088+00', '2026-12-31 00:14:22.196668+00', '2026-12-31 00:14:22.372088+00', NULL);
INSERT INTO public.tasks VALUES ('7c764d08-296e-4e33-9128-086d84d9b376', '866211e5-de14-4707-a2f6-99fe954b6c9a', 'PENDING', 'queued', 'local', NULL, 'finance', NULL, 0, 0, NULL, NULL, '{"traceparent": "00-52f47a649db67d8729cb9892569bd041-49f42435637d173e-01"}', NULL, '2026-12-31 00:15:22.755163+00', '2026-12-31 00:14:22.755163+00', '2026-12-31 00:14:22.755163+00', NULL);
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
