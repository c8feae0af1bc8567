export interface MatchTables {}
