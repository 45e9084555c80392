SELECT pg_catalog.set_config('search_path', '', false);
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
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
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
CREATE TABLE public.protocols (
    protocol_id uuid NOT NULL,
    agenda_id uuid NOT NULL,
    version integer NOT NULL,
    committee_type text NOT NULL,
    edition text NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    finalized_by text,
    finalized_at timestamp with time zone
);
CREATE TABLE public.purged_tasks (
    id uuid NOT NULL,
    purged_at timestamp with time zone NOT NULL
);
CREATE TABLE public.revisions (
    agenda_id uuid NOT NULL,
    number integer NOT NULL,
    file_key text NOT NULL,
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
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.agendas VALUES ('ca6216f2-9f77-4d83-89ba-e4cea30fd425', 'finance', '{"organization": "Harbour Works Ltd", "committee": "Finance Committee", "number": "7", "date": "2026-04-18", "questions": 4}', 3, 4, 1, 1, '63d60d41-361f-4e46-965e-48f59815efde', '63d60d41-361f-4e46-965e-48f59815efde', '2026-12-25 09:58:25.194523+00');
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.extracts VALUES ('8d5acb2d-9dbf-4012-aedf-b39cf95e528f', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', '1', 'SIMPLE', 'a520808df98d8ad0fa1e1fb6d1c6c68f34a3e42d19e1314f9fc88af031c298e4', '{"extractKey":"minutary/2026-12-25/41f61af20de479e23508bf776983f7e9-extract.docx","blockKey":"minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin","warnings":[]}', true, '2026-12-25 09:58:22.952166+00');
INSERT INTO public.extracts VALUES ('bbe66423-56b7-47a4-bc43-2875787de49d', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', '2', 'SIMPLE', 'e11d9186ec4127cace0300e8a27eaf96277b4d51677bac62ad268b95d7a23344', '{"extractKey":"minutary/2026-12-25/653d72a98aaa11f287f1fb4ccf327dea-extract.docx","blockKey":"minutary/2026-12-25/ef0eb50599b6d61d3c8e190cfcdd9d87-block.bin","warnings":[]}', true, '2026-12-25 09:58:22.952166+00');
INSERT INTO public.extracts VALUES ('f4a52886-1745-4799-8a00-e5a6fb03a5a8', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', '3', 'SIMPLE', 'da88d9863c70c3f74792ac5710c30bf1d04b5bbc6ee3ba4573a1b28ff5d27ff7', '{"extractKey":"minutary/2026-12-25/8248af4dedc07404a4b47e6562932929-extract.docx","blockKey":"minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin","warnings":[]}', true, '2026-12-25 09:58:22.952166+00');
INSERT INTO public.founding VALUES ('2026-12-25 09:58:06.623409+00');
INSERT INTO public.journal VALUES (1, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:21.267611+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (2, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:21.697153+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (3, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:21.697153+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (4, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:21.942511+00', 'file-store', 'load', 'minutary/2026-12-25/c647bd2dfc41b7e0044f48bcd68aa5ce-revision.json', 'ok', 9.8);
INSERT INTO public.journal VALUES (5, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.274284+00', 'file-store', 'save', 'minutary/2026-12-25/eaced2daf9832e7a067ebdcc112f3fc5-templates.zip', 'ok', 12.5);
INSERT INTO public.journal VALUES (6, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.288288+00', 'file-store', 'save', 'minutary/2026-12-25/5b561e6c4ddced413a87d12216ab23ad-snapshot.json', 'ok', 2.8);
INSERT INTO public.journal VALUES (7, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.295337+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (8, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.502799+00', 'file-store', 'load', 'minutary/2026-12-25/ee8c73669d492284c14890fdb4482cfc-source.docx', 'ok', 17);
INSERT INTO public.journal VALUES (9, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.714948+00', 'file-store', 'save', 'minutary/2026-12-25/653d72a98aaa11f287f1fb4ccf327dea-extract.docx', 'ok', 9.4);
INSERT INTO public.journal VALUES (10, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.715224+00', 'file-store', 'save', 'minutary/2026-12-25/ef0eb50599b6d61d3c8e190cfcdd9d87-block.bin', 'ok', 9.2);
INSERT INTO public.journal VALUES (11, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.430947+00', 'file-store', 'load', 'minutary/2026-12-25/5b561e6c4ddced413a87d12216ab23ad-snapshot.json', 'ok', 4.1);
INSERT INTO public.journal VALUES (12, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.48546+00', 'file-store', 'load', 'minutary/2026-12-25/eaced2daf9832e7a067ebdcc112f3fc5-templates.zip', 'ok', 4.9);
INSERT INTO public.journal VALUES (13, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.502591+00', 'file-store', 'load', 'minutary/2026-12-25/381c1dd79edf61fc5159189903d18e28-source.docx', 'ok', 9.5);
INSERT INTO public.journal VALUES (14, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.68494+00', 'file-store', 'save', 'minutary/2026-12-25/41f61af20de479e23508bf776983f7e9-extract.docx', 'ok', 7.6);
INSERT INTO public.journal VALUES (15, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.685138+00', 'file-store', 'save', 'minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin', 'ok', 7.5);
INSERT INTO public.journal VALUES (16, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.506972+00', 'file-store', 'load', 'minutary/2026-12-25/97795be224657c709cd3f02a3e5cabf6-source.docx', 'ok', 14);
INSERT INTO public.journal VALUES (17, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.699428+00', 'file-store', 'save', 'minutary/2026-12-25/8248af4dedc07404a4b47e6562932929-extract.docx', 'ok', 2.7);
INSERT INTO public.journal VALUES (18, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.699845+00', 'file-store', 'save', 'minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin', 'ok', 2.4);
INSERT INTO public.journal VALUES (19, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:22.870567+00', 'task', 'phase', NULL, 'shortening', NULL);
INSERT INTO public.journal VALUES (20, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.138539+00', 'file-store', 'load', 'minutary/2026-12-25/5b561e6c4ddced413a87d12216ab23ad-snapshot.json', 'ok', 3.8);
INSERT INTO public.journal VALUES (21, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.149717+00', 'file-store', 'load', 'minutary/2026-12-25/eaced2daf9832e7a067ebdcc112f3fc5-templates.zip', 'ok', 9.7);
INSERT INTO public.journal VALUES (22, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.184691+00', 'file-store', 'load', 'minutary/2026-12-25/402f44800a85dd4f6031096b3570be0b-source.docx', 'ok', 5.3);
INSERT INTO public.journal VALUES (23, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.314847+00', 'file-store', 'save', 'minutary/2026-12-25/07f8dfbe3bdf7a57661e77cf15676dc5-block.bin', 'ok', 1.8);
INSERT INTO public.journal VALUES (24, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.314594+00', 'file-store', 'save', 'minutary/2026-12-25/3396edb91a0129ba20859c9fd53596c7-extract.docx', 'ok', 2.2);
INSERT INTO public.journal VALUES (25, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.321828+00', 'task', 'phase', NULL, 'assembling', NULL);
INSERT INTO public.journal VALUES (26, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.391071+00', 'file-store', 'load', 'minutary/2026-12-25/5b561e6c4ddced413a87d12216ab23ad-snapshot.json', 'ok', 5.3);
INSERT INTO public.journal VALUES (27, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.397403+00', 'file-store', 'load', 'minutary/2026-12-25/eaced2daf9832e7a067ebdcc112f3fc5-templates.zip', 'ok', 2.7);
INSERT INTO public.journal VALUES (28, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.402744+00', 'file-store', 'load', 'minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin', 'ok', 14.6);
INSERT INTO public.journal VALUES (29, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.402864+00', 'file-store', 'load', 'minutary/2026-12-25/ef0eb50599b6d61d3c8e190cfcdd9d87-block.bin', 'ok', 19.7);
INSERT INTO public.journal VALUES (30, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.402918+00', 'file-store', 'load', 'minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin', 'ok', 22.9);
INSERT INTO public.journal VALUES (31, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.414094+00', 'file-store', 'load', 'minutary/2026-12-25/07f8dfbe3bdf7a57661e77cf15676dc5-block.bin', 'ok', 11.9);
INSERT INTO public.journal VALUES (32, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.596943+00', 'file-store', 'save', 'minutary/2026-12-25/f0c491511e15fba2970418398891281b-protocol.docx', 'ok', 8);
INSERT INTO public.journal VALUES (33, 'bc25565f-546c-4951-8ac2-c26374e2bf7d', '2026-12-25 09:58:23.615715+00', 'task', 'status', NULL, 'COMPLETED', NULL);
INSERT INTO public.journal VALUES (34, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:23.953805+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (35, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:23.993869+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (36, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:23.993869+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (37, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.069396+00', 'file-store', 'load', 'minutary/2026-12-25/f34fff9fb5d27a7425c9dfe5223c5005-revision.json', 'ok', 1.3);
INSERT INTO public.journal VALUES (38, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.118201+00', 'file-store', 'save', 'minutary/2026-12-25/a760fec11f247e29689c0232ce58b579-templates.zip', 'ok', 2.7);
INSERT INTO public.journal VALUES (39, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.123473+00', 'file-store', 'save', 'minutary/2026-12-25/1588a5f4de16b6b15d1738dbac2fb2fb-snapshot.json', 'ok', 3.4);
INSERT INTO public.journal VALUES (40, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.130441+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (41, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.18497+00', 'file-store', 'load', 'minutary/2026-12-25/1588a5f4de16b6b15d1738dbac2fb2fb-snapshot.json', 'ok', 5.7);
INSERT INTO public.journal VALUES (42, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.194379+00', 'file-store', 'load', 'minutary/2026-12-25/a760fec11f247e29689c0232ce58b579-templates.zip', 'ok', 5.2);
INSERT INTO public.journal VALUES (43, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.200539+00', 'file-store', 'load', 'minutary/2026-12-25/1a5fcd35c62f336423556b9e9ede6a7e-source.docx', 'ok', 5.6);
INSERT INTO public.journal VALUES (44, '7f7a5325-8967-49f6-9933-1e5310816ba4', '2026-12-25 09:58:24.251835+00', 'task', 'status', NULL, 'FAILED', NULL);
INSERT INTO public.journal VALUES (45, '67e89fe7-108b-4f6f-8e86-cf1fe13f972b', '2026-12-25 09:58:24.836291+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (46, 'de2ba8de-c830-493a-af1b-8162e4d1aab5', '2026-12-25 09:58:24.89442+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.journal VALUES (47, '67e89fe7-108b-4f6f-8e86-cf1fe13f972b', '2026-12-25 09:58:24.917967+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (48, '67e89fe7-108b-4f6f-8e86-cf1fe13f972b', '2026-12-25 09:58:24.917967+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (49, 'de2ba8de-c830-493a-af1b-8162e4d1aab5', '2026-12-25 09:58:25.028295+00', 'task', 'status', NULL, 'IN_PROGRESS', NULL);
INSERT INTO public.journal VALUES (50, 'de2ba8de-c830-493a-af1b-8162e4d1aab5', '2026-12-25 09:58:25.028295+00', 'task', 'phase', NULL, 'loading', NULL);
INSERT INTO public.journal VALUES (51, '67e89fe7-108b-4f6f-8e86-cf1fe13f972b', '2026-12-25 09:58:25.10913+00', 'task', 'status', NULL, 'FAILED', NULL);
INSERT INTO public.journal VALUES (52, '67e89fe7-108b-4f6f-8e86-cf1fe13f972b', '2026-12-25 09:58:25.149915+00', 'file-store', 'load', 'minutary/2026-12-25/9ea61a067ef14a7373d0c6f5f3a6f1de-revision.json', 'ok', 4.7);
INSERT INTO public.journal VALUES (53, '67e89fe7-108b-4f6f-8e86-cf1fe13f972b', '2026-12-25 09:58:25.318842+00', 'file-store', 'save', 'minutary/2026-12-25/e786a5cc7970770e298e970694aec64b-templates.zip', 'ok', 6.7);
INSERT INTO public.journal VALUES (54, '67e89fe7-108b-4f6f-8e86-cf1fe13f972b', '2026-12-25 09:58:25.325879+00', 'file-store', 'save', 'minutary/2026-12-25/9afcb7f363ccfd9248aa5d2faa30fbbb-snapshot.json', 'ok', 22.8);
INSERT INTO public.journal VALUES (55, 'de2ba8de-c830-493a-af1b-8162e4d1aab5', '2026-12-25 09:58:25.25421+00', 'file-store', 'load', 'minutary/2026-12-25/9ea61a067ef14a7373d0c6f5f3a6f1de-revision.json', 'ok', 11.8);
INSERT INTO public.journal VALUES (56, 'de2ba8de-c830-493a-af1b-8162e4d1aab5', '2026-12-25 09:58:25.375053+00', 'file-store', 'save', 'minutary/2026-12-25/82b5db07bf9dee62e236ea36674eed05-templates.zip', 'ok', 2.3);
INSERT INTO public.journal VALUES (57, 'de2ba8de-c830-493a-af1b-8162e4d1aab5', '2026-12-25 09:58:25.377702+00', 'file-store', 'save', 'minutary/2026-12-25/f393c0049cc501ac1810669d7f8c6954-snapshot.json', 'ok', 3.1);
INSERT INTO public.journal VALUES (58, 'de2ba8de-c830-493a-af1b-8162e4d1aab5', '2026-12-25 09:58:25.386795+00', 'task', 'phase', NULL, 'extracting', NULL);
INSERT INTO public.journal VALUES (59, 'e930d0ee-af5e-4aac-9ca0-311ec89fe33f', '2026-12-25 09:58:26.029949+00', 'task', 'status', NULL, 'PENDING', NULL);
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/381c1dd79edf61fc5159189903d18e28-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/402f44800a85dd4f6031096b3570be0b-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/97795be224657c709cd3f02a3e5cabf6-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/c647bd2dfc41b7e0044f48bcd68aa5ce-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/ee8c73669d492284c14890fdb4482cfc-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/41f61af20de479e23508bf776983f7e9-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/653d72a98aaa11f287f1fb4ccf327dea-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/8248af4dedc07404a4b47e6562932929-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/ef0eb50599b6d61d3c8e190cfcdd9d87-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/07f8dfbe3bdf7a57661e77cf15676dc5-block.bin');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/3396edb91a0129ba20859c9fd53596c7-extract.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/5b561e6c4ddced413a87d12216ab23ad-snapshot.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/eaced2daf9832e7a067ebdcc112f3fc5-templates.zip');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/f0c491511e15fba2970418398891281b-protocol.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/1a5fcd35c62f336423556b9e9ede6a7e-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/f34fff9fb5d27a7425c9dfe5223c5005-revision.json');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/7f3311b43a2245ae5ce886e16b0b6aec-source.docx');
INSERT INTO public.kept_files VALUES ('minutary/2026-12-25/9ea61a067ef14a7373d0c6f5f3a6f1de-revision.json');
INSERT INTO public.protocols VALUES ('63d60d41-361f-4e46-965e-48f59815efde', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', 1, 'finance', '{"fingerprint":"949ac35ee6e80c3ba9a5edaac137493ef59ec36b7b8952052c0e6478f6e1f43b","contentFingerprint":"c1ee030d624f84173d1263ee383b0068dd93d1787e79602c0d9975ca0871d62a","committeeType":"finance","fileKey":"minutary/2026-12-25/f0c491511e15fba2970418398891281b-protocol.docx","snapshotKey":"minutary/2026-12-25/5b561e6c4ddced413a87d12216ab23ad-snapshot.json","kitKey":"minutary/2026-12-25/eaced2daf9832e7a067ebdcc112f3fc5-templates.zip","correction":null,"serverRules":{},"questions":[{"number":"1","title":"Crane 1","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"2","title":"Crane 2","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"3","title":"Crane 3","outcome":"adopted","reused":false,"votes":{"for":3,"against":0,"abstain":0,"recused":0,"absent":0}},{"number":"4","title":"Loan","outcome":"external","reused":false,"votes":null}],"warnings":[],"parts":[{"questionKey":"1","number":"1","fingerprint":"a520808df98d8ad0fa1e1fb6d1c6c68f34a3e42d19e1314f9fc88af031c298e4","contentFingerprint":"0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f","extractId":"8d5acb2d-9dbf-4012-aedf-b39cf95e528f","piece":{"extractKey":"minutary/2026-12-25/41f61af20de479e23508bf776983f7e9-extract.docx","blockKey":"minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin","warnings":[]}},{"questionKey":"2","number":"2","fingerprint":"e11d9186ec4127cace0300e8a27eaf96277b4d51677bac62ad268b95d7a23344","contentFingerprint":"e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d","extractId":"bbe66423-56b7-47a4-bc43-2875787de49d","piece":{"extractKey":"minutary/2026-12-25/653d72a98aaa11f287f1fb4ccf327dea-extract.docx","blockKey":"minutary/2026-12-25/ef0eb50599b6d61d3c8e190cfcdd9d87-block.bin","warnings":[]}},{"questionKey":"3","number":"3","fingerprint":"da88d9863c70c3f74792ac5710c30bf1d04b5bbc6ee3ba4573a1b28ff5d27ff7","contentFingerprint":"1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71","extractId":"f4a52886-1745-4799-8a00-e5a6fb03a5a8","piece":{"extractKey":"minutary/2026-12-25/8248af4dedc07404a4b47e6562932929-extract.docx","blockKey":"minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin","warnings":[]}},{"questionKey":"4","number":"4","fingerprint":"3f021a8c5486ee4cf7920cf30f4561718158a327e50dc7abacf165eaa67b0d1e","contentFingerprint":"ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab","extractId":null,"piece":{"extractKey":"minutary/2026-12-25/3396edb91a0129ba20859c9fd53596c7-extract.docx","blockKey":"minutary/2026-12-25/07f8dfbe3bdf7a57661e77cf15676dc5-block.bin","warnings":[]}}]}', 'local', '2026-12-25 09:58:23.626218+00', 'local', '2026-12-25 09:58:23.832777+00');
INSERT INTO public.revisions VALUES ('ca6216f2-9f77-4d83-89ba-e4cea30fd425', 1, 'minutary/2026-12-25/c647bd2dfc41b7e0044f48bcd68aa5ce-revision.json', 'local', '2026-12-25 09:58:21.199947+00');
INSERT INTO public.revisions VALUES ('ca6216f2-9f77-4d83-89ba-e4cea30fd425', 2, 'minutary/2026-12-25/f34fff9fb5d27a7425c9dfe5223c5005-revision.json', 'local', '2026-12-25 09:58:23.933971+00');
INSERT INTO public.revisions VALUES ('ca6216f2-9f77-4d83-89ba-e4cea30fd425', 3, 'minutary/2026-12-25/9ea61a067ef14a7373d0c6f5f3a6f1de-revision.json', 'local', '2026-12-25 09:58:24.794048+00');
INSERT INTO public.sweeps VALUES ('2026-12-25 09:58:18.156286+00');
INSERT INTO public.task_questions VALUES ('bc25565f-546c-4951-8ac2-c26374e2bf7d', 1, '2', '2', false, false, 'e11d9186ec4127cace0300e8a27eaf96277b4d51677bac62ad268b95d7a23344', 'e5af81038237ec450c0b812a7bae8d2d8cea677bd3f6ff3602864c5a86ef957d', 1, false, 'bbe66423-56b7-47a4-bc43-2875787de49d', '{"extractKey":"minutary/2026-12-25/653d72a98aaa11f287f1fb4ccf327dea-extract.docx","blockKey":"minutary/2026-12-25/ef0eb50599b6d61d3c8e190cfcdd9d87-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('bc25565f-546c-4951-8ac2-c26374e2bf7d', 0, '1', '1', false, false, 'a520808df98d8ad0fa1e1fb6d1c6c68f34a3e42d19e1314f9fc88af031c298e4', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', 0, false, '8d5acb2d-9dbf-4012-aedf-b39cf95e528f', '{"extractKey":"minutary/2026-12-25/41f61af20de479e23508bf776983f7e9-extract.docx","blockKey":"minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('bc25565f-546c-4951-8ac2-c26374e2bf7d', 2, '3', '3', false, false, 'da88d9863c70c3f74792ac5710c30bf1d04b5bbc6ee3ba4573a1b28ff5d27ff7', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', 2, false, 'f4a52886-1745-4799-8a00-e5a6fb03a5a8', '{"extractKey":"minutary/2026-12-25/8248af4dedc07404a4b47e6562932929-extract.docx","blockKey":"minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('bc25565f-546c-4951-8ac2-c26374e2bf7d', 3, '4', '4', true, false, '3f021a8c5486ee4cf7920cf30f4561718158a327e50dc7abacf165eaa67b0d1e', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, false, NULL, '{"extractKey":"minutary/2026-12-25/3396edb91a0129ba20859c9fd53596c7-extract.docx","blockKey":"minutary/2026-12-25/07f8dfbe3bdf7a57661e77cf15676dc5-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('7f7a5325-8967-49f6-9933-1e5310816ba4', 0, '1', '1', false, true, 'a520808df98d8ad0fa1e1fb6d1c6c68f34a3e42d19e1314f9fc88af031c298e4', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', NULL, true, '8d5acb2d-9dbf-4012-aedf-b39cf95e528f', '{"extractKey":"minutary/2026-12-25/41f61af20de479e23508bf776983f7e9-extract.docx","blockKey":"minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('7f7a5325-8967-49f6-9933-1e5310816ba4', 1, '2', '2', false, true, '8960560ee52f70e149add25bdb522ce4c27183a60392acee5ec3c55a8b794ed6', 'ececacd58ae533ded0332eb2d76adfc6c38f17920ae6c1b3952f8914b19ad761', 0, false, '587eb202-4e73-4d71-b463-0655121896fd', NULL);
INSERT INTO public.task_questions VALUES ('7f7a5325-8967-49f6-9933-1e5310816ba4', 2, '3', '3', false, true, 'da88d9863c70c3f74792ac5710c30bf1d04b5bbc6ee3ba4573a1b28ff5d27ff7', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', NULL, true, 'f4a52886-1745-4799-8a00-e5a6fb03a5a8', '{"extractKey":"minutary/2026-12-25/8248af4dedc07404a4b47e6562932929-extract.docx","blockKey":"minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('7f7a5325-8967-49f6-9933-1e5310816ba4', 3, '4', '4', true, true, '3f021a8c5486ee4cf7920cf30f4561718158a327e50dc7abacf165eaa67b0d1e', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, true, NULL, '{"extractKey":"minutary/2026-12-25/3396edb91a0129ba20859c9fd53596c7-extract.docx","blockKey":"minutary/2026-12-25/07f8dfbe3bdf7a57661e77cf15676dc5-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('de2ba8de-c830-493a-af1b-8162e4d1aab5', 0, '1', '1', false, true, 'a520808df98d8ad0fa1e1fb6d1c6c68f34a3e42d19e1314f9fc88af031c298e4', '0fe203631b425b6ac18a2ddb0f41db2b7c4b7096645fb60c5756f891e5c31e8f', NULL, true, '8d5acb2d-9dbf-4012-aedf-b39cf95e528f', '{"extractKey":"minutary/2026-12-25/41f61af20de479e23508bf776983f7e9-extract.docx","blockKey":"minutary/2026-12-25/296ed2f49dbeaf002a2fcdfb7293267e-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('de2ba8de-c830-493a-af1b-8162e4d1aab5', 1, '2', '2', false, true, '03708b6497f81770d157cfea9d209cba01c3aa16b94d590ba79509f3abd82133', '8bf5f5c9cf1118e2d7b79f9f93a4c407c35b40d3223a429f0e0b0f84658b0b90', 0, false, '26627ebc-b166-459e-bb3f-09ebbaa62e54', NULL);
INSERT INTO public.task_questions VALUES ('de2ba8de-c830-493a-af1b-8162e4d1aab5', 2, '3', '3', false, true, 'da88d9863c70c3f74792ac5710c30bf1d04b5bbc6ee3ba4573a1b28ff5d27ff7', '1f0e45a28185eae21f83d7bd158f6d1f97cb6b8f6a6a86923db9b65b702f8c71', NULL, true, 'f4a52886-1745-4799-8a00-e5a6fb03a5a8', '{"extractKey":"minutary/2026-12-25/8248af4dedc07404a4b47e6562932929-extract.docx","blockKey":"minutary/2026-12-25/a5de714622dfa0dc89bd33da05a0c6ed-block.bin","warnings":[]}');
INSERT INTO public.task_questions VALUES ('de2ba8de-c830-493a-af1b-8162e4d1aab5', 3, '4', '4', true, true, '3f021a8c5486ee4cf7920cf30f4561718158a327e50dc7abacf165eaa67b0d1e', 'ab12b7695cb805f47349638ea2ec35e24a1d54b9bcba9fed5b096494272bd8ab', NULL, true, NULL, '{"extractKey":"minutary/2026-12-25/3396edb91a0129ba20859c9fd53596c7-extract.docx","blockKey":"minutary/2026-12-25/07f8dfbe3bdf7a57661e77cf15676dc5-block.bin","warnings":[]}');
INSERT INTO public.tasks VALUES ('7f7a5325-8967-49f6-9933-1e5310816ba4', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', 'FAILED', 'finished', 'local', NULL, 'finance', NULL, 4, 3, NULL, '{"code":"SOURCE_UNREADABLE","message":"Question 2, file drafts/2.docx: it is a PDF; give the Word file that it was made from","question":"2","file":null,"line":null}', '{"traceparent": "00-577a66c4ef7987386a2c3e9adb38d18a-4595b362bd0ba932-01"}', '{"version":1,"taskId":"7f7a5325-8967-49f6-9933-1e5310816ba4","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-01T09:58:23.993869Z","step":"end","stepBegan":"2026-12-25T09:58:24.251835Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-25/1588a5f4de16b6b15d1738dbac2fb2fb-snapshot.json","sha256":"836ef885c7a5d5d264fb818f8432f4b29609d46a0d50764bca50d9bbbd186432"},"sequence":2,"fingerprint":"7ff6e7f8b85a598e8503b24936e92a5d86630345fc9dca6fa94097a9933a2e46","signedId":"63d60d41-361f-4e46-965e-48f59815efde","missing":1,"uncut":0},"sent":1,"suspended":null}', NULL, '2026-12-25 09:58:23.953805+00', '2026-12-25 09:58:24.251835+00', '2026-12-25 09:58:24.251835+00');
INSERT INTO public.tasks VALUES ('bc25565f-546c-4951-8ac2-c26374e2bf7d', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', 'COMPLETED', 'finished', 'local', NULL, 'finance', NULL, 4, 4, '63d60d41-361f-4e46-965e-48f59815efde', NULL, '{"traceparent": "00-9792c62d0d4fabedcdc5096717ad47ac-e2f48828c9d6fe8f-01"}', '{"version":1,"taskId":"bc25565f-546c-4951-8ac2-c26374e2bf7d","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-01T09:58:21.697153Z","step":"end","stepBegan":"2026-12-25T09:58:23.615715Z","open":{},"loaded":{"snapshot":{"key":"minutary/2026-12-25/5b561e6c4ddced413a87d12216ab23ad-snapshot.json","sha256":"7b237d87f933ed88c316fedecbdbe6a6fe484160cbed71a5036dc13495bbeabb"},"sequence":1,"fingerprint":"949ac35ee6e80c3ba9a5edaac137493ef59ec36b7b8952052c0e6478f6e1f43b","signedId":null,"missing":3,"uncut":1},"sent":3,"suspended":null}', NULL, '2026-12-25 09:58:21.267611+00', '2026-12-25 09:58:23.615715+00', '2026-12-25 09:58:23.615715+00');
INSERT INTO public.tasks VALUES ('67e89fe7-108b-4f6f-8e86-cf1fe13f972b', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', 'FAILED', 'finished', 'local', NULL, 'finance', NULL, 0, 0, NULL, '{"code":"CANCELLED","message":"The task was cancelled.","question":null,"file":null,"line":null}', '{"traceparent": "00-2861960039605cd4847e571ae3d1cd4a-05e13ce100ce3f52-01"}', '{"version":1,"taskId":"67e89fe7-108b-4f6f-8e86-cf1fe13f972b","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-01T09:58:24.917967Z","step":"end","stepBegan":"2026-12-25T09:58:25.109130Z","open":{},"loaded":null,"sent":0,"suspended":null}', NULL, '2026-12-25 09:58:24.836291+00', '2026-12-25 09:58:25.10913+00', '2026-12-25 09:58:25.10913+00');
INSERT INTO public.tasks VALUES ('de2ba8de-c830-493a-af1b-8162e4d1aab5', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', 'IN_PROGRESS', 'extracting', 'local', NULL, 'finance', NULL, 4, 3, NULL, NULL, '{"traceparent": "00-7d946d4edf37e959c519b51bcc3908a6-e57a2209c5f05316-01"}', '{"version":1,"taskId":"de2ba8de-c830-493a-af1b-8162e4d1aab5","rules":{"window":64,"retries":5,"firstRetry":"PT2S","suspend":false,"questionTime":"PT1M","taskTime":"P100Y"},"deadline":"2126-12-01T09:58:25.028295Z","step":"extract","stepBegan":"2026-12-25T09:58:25.386795Z","open":{"0":{"number":1,"underWay":true,"due":"2026-12-25T09:59:25.386795Z","faults":{}}},"loaded":{"snapshot":{"key":"minutary/2026-12-25/f393c0049cc501ac1810669d7f8c6954-snapshot.json","sha256":"b57397f09f2e5ce9d3da46593900669ca8cc914b575eea8edfff023aa8dd636e"},"sequence":4,"fingerprint":"cbf2a515f268bd83393e26f3b5c825fe5cc08226acc1b1841950c1aae9ccb885","signedId":"63d60d41-361f-4e46-965e-48f59815efde","missing":1,"uncut":0},"sent":1,"suspended":null}', '2026-12-25 09:59:25.386795+00', '2026-12-25 09:58:24.89442+00', '2026-12-25 09:58:25.386795+00', NULL);
INSERT INTO public.tasks VALUES ('e930d0ee-af5e-4aac-9ca0-311ec89fe33f', 'ca6216f2-9f77-4d83-89ba-e4cea30fd425', 'PENDING', 'queued', 'local', NULL, 'finance', NULL, 0, 0, NULL, NULL, '{"traceparent": "00-93d895c4c463a02b9662ba08d0c57e12-2b157c73f72c1baa-01"}', NULL, '2026-12-25 09:59:26.029949+00', '2026-12-25 09:58:26.029949+00', '2026-12-25 09:58:26.029949+00', NULL);
SELECT pg_catalog.setval('public.journal_id_seq', 59, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 19, true);
ALTER TABLE ONLY public.agendas
    ADD CONSTRAINT agendas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.extracts
    ADD CONSTRAINT extracts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.founding
    ADD CONSTRAINT founding_pkey PRIMARY KEY (at);
ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kept_files
    ADD CONSTRAINT kept_files_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.lost_files
    ADD CONSTRAINT lost_files_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.protocols
    ADD CONSTRAINT protocols_pkey PRIMARY KEY (protocol_id);
ALTER TABLE ONLY public.purged_tasks
    ADD CONSTRAINT purged_tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (agenda_id, number);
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
CREATE INDEX agendas_by_age ON public.agendas USING btree (updated_at, id);
CREATE UNIQUE INDEX extracts_active ON public.extracts USING btree (agenda_id, question_key, type) WHERE active;
CREATE UNIQUE INDEX journal_by_task ON public.journal USING btree (task_id, at, action, subject);
CREATE INDEX outbox_by_key ON public.outbox USING btree (key, id);
CREATE UNIQUE INDEX protocols_by_version ON public.protocols USING btree (agenda_id, version);
CREATE INDEX purged_tasks_by_age ON public.purged_tasks USING btree (purged_at);
CREATE UNIQUE INDEX task_questions_by_turn ON public.task_questions USING btree (task_id, turn);
CREATE INDEX tasks_by_age ON public.tasks USING btree (created_at, id);
CREATE INDEX tasks_by_agenda ON public.tasks USING btree (agenda_id);
CREATE UNIQUE INDEX tasks_by_idempotency_key ON public.tasks USING btree (created_by, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX tasks_finished ON public.tasks USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX tasks_unfinished ON public.tasks USING btree (created_by) WHERE (completed_at IS NULL);
CREATE INDEX tasks_waiting ON public.tasks USING btree (wake_at) WHERE (wake_at IS NOT NULL);
ALTER TABLE ONLY public.extracts
    ADD CONSTRAINT extracts_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id);
ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.protocols
    ADD CONSTRAINT protocols_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_agenda_id_fkey FOREIGN KEY (agenda_id) REFERENCES public.agendas(id);
ALTER TABLE ONLY public.task_questions
    ADD CONSTRAINT task_questions_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.work
    ADD CONSTRAINT work_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
