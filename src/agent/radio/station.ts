import type { BaseAgent } from "../base-agent.js";
import type { SpeechChannel } from "../../servers/speech.js";
import type { HeardMessage, ParsedData } from "../../perception/parsed-data.js";
import type { Field } from "../../servers/field.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { type Side, TEAM_SIZE } from "../../core/soccer/side.js";
import type { RobotTraits } from "../../world/tracking-model.js";
import { Codec } from "./codec.js";
import { CommonPicture } from "./common-picture.js";
import { Composer } from "./composer.js";
import { type Fields, type FieldValues, NO_FIELDS } from "./fields.js";
import { keyContext, type Keyring } from "./keyring.js";
import type { Message, PlayerReport, Report } from "./message.js";
import { ballObservation, playerObservation } from "./observations.js";
import { OwnSightings } from "./own-sightings.js";
import { Schedule } from "./schedule.js";
import { cycleOf } from "./seal.js";
import type { RadioTeammate } from "./types.js";
import { UnreadTeammates } from "./unread-teammates.js";

/** In so many of its first messages, a player that has set no fields keeps room to say so. Later ones say it if it fits. */
const INTRODUCTIONS = 3;
const NO_VALUES = Object.freeze({});

/** What a teammate last said of itself. */
interface Speaker {
  cycle: number;
  fields?: { readonly values: FieldValues; readonly cycle: number };
}

/** One player's radio, for as long as its team keeps its side and pitch, and the server's clock goes forward. */
export class Station {
  readonly field: Field;
  readonly unread: UnreadTeammates;
  readonly #channel: SpeechChannel;
  readonly #robots: RobotTraits;
  readonly #seal: ReturnType<Keyring["seal"]>;
  readonly #codec: Codec;
  readonly #schedule: Schedule;
  readonly #sightings: OwnSightings;
  readonly #picture: CommonPicture;
  readonly #composer: Composer;
  readonly #speakers = new Map<number, Speaker>();
  #playMode: string | undefined;
  /** The content of the message that was last handed to `say`. */
  #offered = 0n;
  #sent = 0;
  /** The own last message, until it is known that no teammate spoke over it. */
  #underWay: Message | undefined;

  /** @param now - The cycle of the latest percept. */
  constructor(
    private readonly agent: BaseAgent,
    readonly side: Side,
    private readonly keyring: Keyring,
    private readonly fields: Fields,
    public now: number,
  ) {
    const { teamName, field, unum, world } = agent;
    const { dialect } = agent.driver.runner;
    const { capacity, cyclesPerMessage, delayCycles } = (this.#channel = dialect.speech);
    const { robots, ball } = dialect.createTracking(field);
    this.#robots = robots;
    this.field = field;
    this.unread = new UnreadTeammates(teamName, unum);
    this.#seal = keyring.seal(capacity, keyContext(teamName, side, field));
    this.#codec = new Codec(field.dimensions);
    this.#schedule = new Schedule(unum, cyclesPerMessage, now);
    this.#sightings = new OwnSightings(world);
    this.#picture = new CommonPicture(unum, ball);
    const shares = Math.ceil(delayCycles / cyclesPerMessage);
    this.#composer = new Composer(this.#codec, this.#sightings, this.#picture, fields, shares);
  }

  get teammates(): RadioTeammate[] {
    const ageOf = (cycle: number): number => Math.max(0, this.now - cycle) * CYCLE_SECONDS;
    const teammates: RadioTeammate[] = [];
    for (let unum = 1; unum <= TEAM_SIZE; unum++) {
      const speaker = this.#speakers.get(unum);
      if (!speaker || !this.#schedule.isPresent(unum, this.now)) continue;
      const { cycle, fields } = speaker;
      teammates.push({
        unum,
        age: ageOf(cycle),
        fields: fields?.values ?? NO_VALUES,
        fieldsAge: fields && ageOf(fields.cycle),
      });
    }
    return teammates;
  }

  get sentFields(): FieldValues {
    return this.fields.decode(this.#composer.sentFields ?? NO_FIELDS) ?? NO_VALUES;
  }

  /** Takes a percept that the world model has just taken, and returns how many of its messages were teammates'. */
  perceive(data: ParsedData, now: number): number {
    this.now = now;
    const playMode = data.gameState?.playMode ?? this.#playMode;
    if (playMode !== this.#playMode) this.#picture.forgetBall();
    this.#playMode = playMode;
    let taken = 0;
    for (const heard of data.heard) if (this.#hear(heard)) taken++;
    if (this.#underWay && now >= this.#underWay.cycle + this.#channel.delayCycles) this.#settle();
    this.#sightings.update(data, now);
    return taken;
  }

  /** Speaks if it is the agent's turn and it has news, and says if it did. */
  speak(): boolean {
    const { agent, now } = this;
    if (!this.#schedule.takeTurn(now) && !this.#interrupts()) return false;
    this.#settle();
    const { room } = this.#seal;
    const isBlank = this.fields.encoded === undefined && this.keyring.format > 1;
    const keepsRoom = isBlank && this.fields.areDeclared && this.#sent < INTRODUCTIONS;
    const kept = keepsRoom ? this.#codec.fieldsOverhead + Number(NO_FIELDS) : 1;
    const message = this.#composer.compose(agent.unum, now, Number(room) / kept);
    if (!message) return false;
    this.#offered = this.#codec.encode(message);
    const marked = isBlank ? this.#codec.encode({ ...message, fields: NO_FIELDS }) : room;
    agent.say(this.#channel.encode(this.#seal.close(marked < room ? marked : this.#offered, now)));
    return true;
  }

  /** What {@link speak} said went out. It is noted as the listeners get it, rounded. */
  confirm(): void {
    this.#sent++;
    this.#underWay = this.#codec.decode(this.#offered, this.now);
  }

  /** A kick cannot wait for the turn of the few who see it. */
  #interrupts(): boolean {
    if (!this.#channel.deliversFirstOnly || !this.#schedule.mayInterrupt(this.now)) return false;
    if (!this.#composer.hasUrgentNews(this.now)) return false;
    this.#schedule.noteInterruption(this.now);
    return true;
  }

  /** Counts the own last message as heard by all. */
  #settle(): void {
    if (!this.#underWay) return;
    this.#picture.add(this.#underWay);
    this.#composer.noteSent(this.#underWay);
    this.#underWay = undefined;
  }

  #hear(heard: HeardMessage): boolean {
    const sealed = this.#channel.decode(heard, this.agent.teamName);
    if (sealed === undefined) return false;
    const content = this.#seal.open(sealed, this.now);
    const message = content === undefined ? undefined : this.#codec.decode(content, cycleOf(sealed, this.now));
    this.unread.hear(message?.speaker);
    if (!message) return false;
    const wasPresent = this.#schedule.isPresent(message.speaker, this.now);
    if (!this.#schedule.hear(message.speaker, message.cycle)) return false;
    if (!wasPresent) this.#speakers.delete(message.speaker);
    // Nothing tells which of two colliding messages the others got.
    if (message.cycle === this.#underWay?.cycle) this.#underWay = undefined;
    this.#noteSpeaker(message);
    this.#picture.add(message);
    const { ball, pose, players } = message;
    if (ball) this.agent.world.observe(ballObservation(ball, this.#timeOf(ball)));
    if (pose) this.#observePlayer(pose);
    for (const player of players) this.#observePlayer(player);
    return true;
  }

  #noteSpeaker({ speaker: unum, cycle, fields }: Message): void {
    const speaker = this.#speakers.get(unum) ?? { cycle };
    const values = fields === undefined ? undefined : this.fields.decode(fields);
    speaker.cycle = cycle;
    if (fields !== undefined) speaker.fields = values && { values, cycle };
    this.#speakers.set(unum, speaker);
  }

  #observePlayer(player: PlayerReport): void {
    if (this.#sightings.supersedes(player)) return;
    this.agent.world.observe(playerObservation(player, this.#timeOf(player), this.#robots));
  }

  #timeOf({ cycle }: Report): number {
    return this.agent.world.time! - (this.now - cycle) * CYCLE_SECONDS;
  }
}
