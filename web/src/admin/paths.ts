export const paths = {
  overview: "#/",
  analytics: "#/analytics",
  reviews: "#/reviews",
  players: "#/players",
  tournaments: "#/tournaments",
  leagues: "#/leagues",
  boards: "#/boards",
  catalogue: "#/catalogue",
  curve: (game: string, pack: string): string => `#/catalogue/${game}/${pack}`,
  webhooks: "#/webhooks",
  keys: "#/keys",
  audit: "#/audit",
  search: (text: string): string => `#/players?${new URLSearchParams({ text })}`,
  player: (id: string): string => `#/players/${id}`,
  /** A player's findings beside one game: by default, the first that they cite. */
  review: (playerId: string, sessionId = ""): string => `#/reviews/${playerId}/${sessionId}`,
};
