/** SimSpark's port for agents. */
export const AGENT_PORT = 3100;
/** SimSpark's port for monitors. */
export const MONITOR_PORT = 3200;
