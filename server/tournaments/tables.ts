export interface TournamentTables {}
