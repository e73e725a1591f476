import type {
  Lesson,
  LessonChange,
  LessonStore,
  LessonSummary,
  LiveNews,
  RevisedLesson,
  Revision,
  Snapshot,
  StaleQuery,
  StaleSubject,
} from "./lessons.ts";
import { RELEARNT_AFTER_REMOVAL } from "./lessons.ts";

type KeptLesson = LessonSummary & { lesson: Lesson };

/** The live layer's part of `MemoryStore`, which says what the labels are. */
export abstract class MemoryLessons implements LessonStore {
  private readonly lessons = new Map<string, KeptLesson>();
  /** Each subject's turn, the oldest first. */
  private readonly stale = new Map<string, number>();
  private changes: LessonChange[] = [];
  private snapshot: Snapshot | undefined;
  private revision: Revision | undefined;
  private head = 0;
  private lastTurn = 0;
  private lastLesson = 0;

  protected abstract labelsOf(subject: string): StaleSubject["labels"];

  protected markStale(subjects: string[]): void {
    for (const subject of subjects) {
      this.stale.delete(subject);
      this.stale.set(subject, ++this.lastTurn);
    }
  }

  protected takeBack(subjects: string[]): void {
    const all = [...this.lessons.values()];
    const first = all.find(({ subject, hasSteps }) => hasSteps && subjects.includes(subject));
    const later = all.filter(
      ({ id, subject, textKey }) => first && id > first.id && textKey && !subjects.includes(subject),
    );
    this.markStale(
      later
        .slice(0, RELEARNT_AFTER_REMOVAL)
        .map(({ subject }) => subject)
        .reverse(),
    );
    this.markStale(subjects.toSorted());
    for (const subject of subjects) this.replace({ subject, turn: 0 });
  }

  async liveNews(after: number): Promise<LiveNews> {
    return this.news(after);
  }

  async staleSubjects(
    { subjects, others }: StaleQuery,
    after: number,
  ): Promise<{ stale: StaleSubject[]; news: LiveNews }> {
    const newest = [...this.stale.keys()].reverse();
    const asked = newest.filter((subject) => subjects.includes(subject));
    const stale = [...new Set([...asked, ...newest.slice(0, others)])].map((subject) => ({
      subject,
      turn: this.stale.get(subject) as number,
      lesson: this.lessons.get(subject)?.lesson,
      labels: this.labelsOf(subject),
    }));
    return { stale, news: this.news(after) };
  }

  async saveLessons(lessons: RevisedLesson[], basis: number): Promise<LiveNews> {
    const overtaken = this.head > basis;
    for (const revised of lessons.filter(({ subject, turn }) => this.stale.get(subject) === turn)) {
      this.replace(revised);
      this.stale.delete(revised.subject);
      if (overtaken && revised.lesson?.steps.length) this.markStale([revised.subject]);
    }
    return this.news(basis);
  }

  async saveSnapshot(snapshot: Snapshot): Promise<void> {
    if (snapshot.through <= (this.snapshot?.through ?? 0)) return;
    this.snapshot = snapshot;
    this.changes = this.changes.filter(({ seq }) => seq > snapshot.through);
  }

  async lessonsAfter(id: number, limit: number): Promise<LessonSummary[]> {
    return [...this.lessons.values()].filter((lesson) => lesson.id > id).slice(0, limit);
  }

  async advanceRevision(revision: Revision, subjects: string[]): Promise<void> {
    this.revision = revision;
    this.markStale(subjects.filter((subject) => !this.stale.has(subject)).reverse());
  }

  private replace({ subject, turn, lesson, textKey }: RevisedLesson): void {
    const old = this.lessons.get(subject);
    if (old || lesson) this.changes.push({ seq: ++this.head, turn, removed: old?.lesson, added: lesson });
    if (!lesson) this.lessons.delete(subject);
    else
      this.lessons.set(subject, {
        id: old?.id ?? ++this.lastLesson,
        subject,
        textKey,
        hasSteps: lesson.steps.length > 0,
        lesson,
      });
  }

  private news(after: number): LiveNews {
    const { snapshot, head, revision } = this;
    return {
      // The reader keeps the bytes, and writes to them.
      snapshot: snapshot && snapshot.through > after ? { ...snapshot, bytes: snapshot.bytes.slice() } : undefined,
      changes: this.changes.filter(({ seq }) => seq > after),
      head,
      hasStale: this.stale.size > 0,
      revision,
    };
  }
}
