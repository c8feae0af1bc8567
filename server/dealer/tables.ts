export interface DealerTables {}
