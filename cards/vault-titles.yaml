# Titles that the Master Vault misspells, and so every site that copies it, each with the card's id.
behold-its-gradeur: behold-its-grandeur
prenatural-will: preternatural-will
